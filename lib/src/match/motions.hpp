// Guesses at what was done to a model as a whole. None is the identity.
#pragma once

#include <vector>

#include "neurosis/motion.hpp"

namespace neurosis::matcher {

/// For points that kept their order: the motion that takes most of a sample to the points of the same numbers, counted
/// from the start of the list or from its end.
std::vector<Motion> motionsByNumber(const Model& before, const Model& after);

/// For any order: motions that lay the bounds or the largest triangles on each other, and most of a sample on later
/// points. The best come first.
std::vector<Motion> motionsByShape(const Model& before, const Model& after);

}  // namespace neurosis::matcher
