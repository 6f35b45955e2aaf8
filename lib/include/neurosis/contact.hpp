// How two triangles, segments or points meet, up to a tolerance.
#pragma once

#include <array>
#include <vector>

#include "neurosis/geometry.hpp"

namespace neurosis {

/// A triangle. A segment repeats its second end, and a point is given three times.
struct Shape {
  std::array<Vector, 3> corners;
  /// Of length 1, or 0 for a segment or a point.
  Vector normal;
  /// Its position in its set.
  Index index;

  static Shape of(const Point& a, const Point& b, const Point& c, Index index = 0) {
    return {{vectorOf(a), vectorOf(b), vectorOf(c)}, normalized(cross(between(a, b), between(a, c))), index};
  }

  bool isPoint() const { return dot(corners[1] - corners[0], corners[1] - corners[0]) == 0; }
};

/// Whether one triangle would have to move by more than the tolerance to come free of the other.
bool passesThrough(const Shape& a, const Shape& b, double tolerance);

/// Whether two triangles face the same way, one lies within the tolerance of the other's plane, and it would have to
/// slide by more than the tolerance to uncover it.
bool overlapsInPlane(const Shape& a, const Shape& b, double tolerance);

/// The least cosine of the angle between triangles that face the same way.
inline constexpr double sameFacingCosine = 0.9;

/// The corners of the part of `a` that `b` covers, seen along the normal of `b`.
std::vector<Vector> coveredPart(const Shape& a, const Shape& b);

/// The barycentric coordinates of a place, seen along the triangle's normal.
std::array<double, 3> weightsAt(const Shape& triangle, const Vector& place);

/// Where a place is, seen from a segment that has a length.
struct Bearing {
  /// The distance from the first end towards the second, which may be below 0 or beyond the length.
  double along;
  /// The distance from the segment's line.
  double aside;
  double length;
};

Bearing bearingOf(const Vector& place, const Shape& segment);

/// The distance between two segments that have a length and do not cross.
double gapBetween(const Shape& a, const Shape& b);

}  // namespace neurosis
