// What a rule's file needs.
#pragma once

#include <fmt/format.h>

#include <optional>
#include <vector>

#include "core/findings.hpp"
#include "examples.hpp"
#include "neurosis/geometry.hpp"
#include "neurosis/lint.hpp"
#include "neurosis/text.hpp"

namespace neurosis {

/// Passes on the reader's error of a rule that it reports once, with a fix.
template <typename Repair>
void passOn(const Sink<Diagnostic>& errors, Findings& findings, std::optional<Safety> fix, const Repair& repair) {
  findings.report([&] { return errors.kept.front(); }, fix, repair);
}

inline std::string quoteName(std::string_view texture) {
  return quote(texture, 120);
}

/// The nearest float, or the largest for what is beyond. A limit must round as the values in a file do.
inline float asFloat(double limit) {
  constexpr double largest = std::numeric_limits<float>::max();
  return static_cast<float>(std::clamp(limit, -largest, largest));
}

}  // namespace neurosis
