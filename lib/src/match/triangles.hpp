#pragma once

#include "match/points.hpp"

namespace neurosis::matcher {

struct Attempt {
  Matching matching;
  /// How much of the model its motion explains. More is better.
  std::size_t score = 0;
  /// How many points are where the motion puts them.
  std::size_t pointsInPlace = 0;
  /// Hardly any of those needed the loose reach.
  bool isExact = false;
  /// Nothing moved: every earlier point is in its place, and they are in their old order.
  bool keepsEveryPoint = false;
};

/// Pairs the points by place, then the triangles, and lets the points follow their triangles.
Attempt attempt(const Motion& motion, const Model& before, const Model& after, unsigned jobs);

}  // namespace neurosis::matcher
