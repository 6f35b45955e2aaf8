#pragma once

#include "neurosis/matching.hpp"

namespace neurosis::matcher {

/// The matching of a model that was sculpted, which needs no search. Nothing if points or corners changed otherwise,
/// nor if rounding or a motion of the whole model may explain the edit.
std::optional<Matching> matchSculpted(const Model& before, const Model& after, unsigned jobs);

}  // namespace neurosis::matcher
