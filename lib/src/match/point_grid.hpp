#pragma once

#include <span>

#include "neurosis/matching.hpp"

namespace neurosis::matcher {

/// The distances by which the matcher judges, in the later version's units.
struct Reach {
  /// Up to here, a point has not moved.
  double tight;
  /// Up to here, it may be the same point with fewer decimals.
  double loose;
};

/// They follow from the median edge, which a stray point does not change.
double medianEdgeOf(const Model& model);
Reach reachUnder(const Motion& motion, double medianEdge);

inline double distanceBetween(const Vector& place, const Point& point) {
  return lengthOf(place - vectorOf(point));
}

/// A spatial hash for finding the point that is in about a given place.
class PointGrid {
 public:
  /// Holds these of the points, which must outlive it. A search is quick for a radius up to `radius`.
  PointGrid(std::span<const Point> points, std::span<const Index> held, double radius);

  /// The nearest point within the radius, or `unpaired`.
  Index nearest(const Vector& place, double within) const;

 private:
  using Cell = std::array<std::int64_t, 3>;

  Cell cellOf(const Vector& place) const;
  std::size_t bucketOf(const Cell& cell) const;

  std::span<const Point> points_;
  double cellSize_;
  /// A linked list of points for each bucket.
  std::vector<Index> first_;
  Column<Index> next_;
};

}  // namespace neurosis::matcher
