#pragma once

#include "neurosis/matching.hpp"

namespace neurosis::matcher {

/// The matching of a model that was only sculpted, which needs no search. Nothing for any other edit, nor for one that
/// rounding or a motion of the whole model may explain.
std::optional<Matching> matchSculpted(const Model& before, const Model& after, unsigned jobs);

}  // namespace neurosis::matcher
