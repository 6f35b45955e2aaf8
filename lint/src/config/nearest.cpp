#include "config/nearest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "neurosis/grammar.hpp"
#include "neurosis/image.hpp"
#include "neurosis/text.hpp"

namespace neurosis::cli {
namespace {

bool isSameLetter(char left, char right) {
  return left == right || ((left ^ right) == 0x20 && isLetter(left));
}

/// The rows of the table of distances: the current one and the two above it.
using Rows = std::array<std::vector<std::size_t>, 3>;

/// How many letters must be added, dropped, changed or swapped with a neighbour; `limit` once it is sure to be no less.
std::size_t editsBetween(std::string_view from, std::string_view to, std::size_t limit, Rows& rows) {
  if (std::max(from.size(), to.size()) - std::min(from.size(), to.size()) >= limit) {
    return limit;
  }
  // Near twins share a long start and end, which need no table.
  const auto start = std::ranges::mismatch(from, to).in1 - from.begin();
  from.remove_prefix(start);
  to.remove_prefix(start);
  const auto end = std::ranges::mismatch(from.rbegin(), from.rend(), to.rbegin(), to.rend()).in1 - from.rbegin();
  from.remove_suffix(end);
  to.remove_suffix(end);

  const auto same = [&](std::size_t a, std::size_t b) { return isSameLetter(from[a], to[b]); };
  for (std::vector<std::size_t>& each : rows) {
    each.assign(to.size() + 1, limit);
  }
  auto& [twoAbove, above, row] = rows;
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (std::size_t a = 0; a < from.size(); ++a) {
    std::ranges::rotate(rows, rows.begin() + 1);
    // Cells further than `limit` from the diagonal cannot be below it.
    const std::size_t first = a - std::min(a, limit);
    row[first] = first == 0 ? a + 1 : limit;
    std::size_t least = row[first];
    for (std::size_t b = first; b < std::min(to.size(), a + limit); ++b) {
      row[b + 1] = std::min({above[b] + static_cast<std::size_t>(!same(a, b)), above[b + 1] + 1, row[b] + 1});
      if (a > 0 && b > 0 && same(a, b - 1) && same(a - 1, b)) {
        row[b + 1] = std::min(row[b + 1], twoAbove[b - 1] + 1);
      }
      least = std::min(least, row[b + 1]);
    }
    if (least >= limit) {
      return limit;
    }
  }
  return row.back();
}

/// The candidate that takes the fewest edits to reach from `name`, letter case aside, if that is at most `mostEdits`.
std::string_view nearestName(std::string_view name, std::span<const std::string_view> candidates,
                             std::size_t mostEdits) {
  std::string_view nearest;
  std::size_t limit = mostEdits + 1;
  Rows rows;
  for (const std::string_view candidate : candidates) {
    if (const std::size_t edits = editsBetween(name, candidate, limit, rows); edits < limit && candidate != name) {
      limit = edits;
      nearest = candidate;
    }
  }
  return nearest;
}

bool endsBefore(std::string_view left, std::string_view right) {
  return std::ranges::lexicographical_compare(left.rbegin(), left.rend(), right.rbegin(), right.rend());
}

std::string_view stemOf(std::string_view name) {
  return name.substr(0, name.rfind('.'));
}

}  // namespace

NearNames::NearNames(std::vector<std::string_view> names) : byStart_(std::move(names)) {
  std::ranges::sort(byStart_);
  byStart_.erase(std::ranges::unique(byStart_).begin(), byStart_.end());
  byEnd_ = byStart_;
  std::ranges::sort(byEnd_, endsBefore);
}

std::string_view NearNames::nearestTo(std::string_view name) const {
  // Trying every name would take quadratic time. A typo leaves either the start or the end of a name as it was, so
  // the name that was meant stands near it in one of the two orders.
  constexpr std::ptrdiff_t reach = 16;
  std::vector<std::string_view> near;
  const auto addNeighbours = [&](const std::vector<std::string_view>& names, const auto& isBefore) {
    const auto place = std::ranges::lower_bound(names, name, isBefore);
    near.insert(near.end(), place - std::min(reach, place - names.begin()),
                place + std::min(reach, names.end() - place));
  };
  addNeighbours(byStart_, std::less{});
  const auto otherType = std::ranges::find_if(near, [&](std::string_view other) {
    return other != name && stemOf(other) == stemOf(name) && hasImageExtension(other);
  });
  if (otherType != near.end()) {
    return *otherType;
  }
  addNeighbours(byEnd_, endsBefore);
  return nearestName(name, near, std::clamp<std::size_t>(stemOf(name).size() / 2, 1, 2));
}

std::string describeUnknown(std::string_view kind, std::string_view name, std::span<const std::string_view> known) {
  constexpr std::size_t shortList = 12;
  // A list too long to print always gives its nearest name.
  const std::string_view typed = name.substr(0, 64);
  std::string_view near = nearestName(typed, known, known.size() > shortList ? 64 : (typed.size() + 1) / 2);
  const auto holdsName = [&](std::string_view candidate) { return name.size() > 2 && candidate.starts_with(name); };
  if (const auto longer = std::ranges::find_if(known, holdsName); longer != known.end()) {
    near = *longer;
  }
  if (!near.empty()) {
    return fmt::format("unknown {} {}; did you mean '{}'?", kind, quote(name), near);
  }
  return fmt::format("unknown {} {}; use one of: {}", kind, quote(name), fmt::join(known, ", "));
}

}  // namespace neurosis::cli
