#pragma once

#include "match/keys.hpp"
#include "match/point_grid.hpp"

namespace neurosis::matcher {

/// The points of two versions, paired by place.
struct Places {
  Reach reach;
  /// For each point, a key that the points of both versions in its place share.
  Column<Key> before;
  Column<Key> after;
  Pairing pairing;
  /// How many earlier points that triangles use were found only within the loose reach.
  std::size_t foundLoosely = 0;
};

Places pairPlaces(const Motion& motion, const Model& before, const Model& after, unsigned jobs);

}  // namespace neurosis::matcher
