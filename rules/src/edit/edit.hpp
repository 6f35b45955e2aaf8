// What the file of a rule about an edit needs.
#pragma once

#include <algorithm>
#include <span>

#include "check.hpp"
#include "core/parent.hpp"

namespace neurosis::rules {

/// What `find(parent)` gives for the first parent, less what it does not give for every other: a merge does not answer
/// for what one of its branches did. The lists must be sorted by `key`.
template <typename Find, typename Key>
auto newAgainstEveryParent(const Context& context, const Find& find, const Key& key) {
  decltype(find(*context.parents.front())) found;
  for (Parent* parent : context.parents) {
    auto others = find(*parent);
    if (parent == context.parents.front()) {
      found = std::move(others);
    } else {
      std::erase_if(
          found, [&](const auto& one) { return !std::ranges::binary_search(others, std::invoke(key, one), {}, key); });
    }
  }
  return found;
}

/// Most triangles of the smaller version are in the other too. If not, one model replaced another, and what pairs there
/// are came about by chance.
inline bool areAkin(const Matching& matching) {
  const Pairing& triangles = matching.triangles;
  const auto paired = std::ssize(triangles.earlier) - std::ranges::count(triangles.earlier, unpaired);
  return 2 * paired > std::min(std::ssize(triangles.earlier), std::ssize(triangles.later));
}

/// Three significant digits, without an exponent for the sizes that models have.
inline std::string aboutAsMuchAs(double value) {
  return value >= 999 && value < 1e12 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

}  // namespace neurosis::rules
