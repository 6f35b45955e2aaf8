// Measures of single triangles and of point sets, in double.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>

#include "neurosis/model.hpp"

namespace neurosis {

struct Vector {
  double x;
  double y;
  double z;
};

inline Vector between(const Point& from, const Point& to) {
  return {double{to[0]} - from[0], double{to[1]} - from[1], double{to[2]} - from[2]};
}

inline Vector vectorOf(const Point& point) {
  return {point[0], point[1], point[2]};
}

inline Vector operator+(const Vector& a, const Vector& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline Vector operator-(const Vector& a, const Vector& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

inline Vector operator*(double factor, const Vector& a) {
  return {factor * a.x, factor * a.y, factor * a.z};
}

inline double dot(const Vector& a, const Vector& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline Vector cross(const Vector& a, const Vector& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline double lengthOf(const Vector& a) {
  return std::sqrt(dot(a, a));
}

/// Of length 1, or 0 if the vector is.
inline Vector normalized(const Vector& a) {
  const double length = lengthOf(a);
  return (length > 0 ? 1 / length : 0) * a;
}

/// Squares, so that most questions need no root.
struct TriangleShape {
  double doubleAreaSquared;
  double longestEdgeSquared;

  /// The height, as a share of the longest edge, up to which a triangle counts as having no area.
  static constexpr double degenerateRatio = 1e-6;

  double area() const { return std::sqrt(doubleAreaSquared) / 2; }
  double heightRatio() const { return std::sqrt(doubleAreaSquared) / longestEdgeSquared; }
  bool isDegenerate() const {
    return doubleAreaSquared <= degenerateRatio * degenerateRatio * longestEdgeSquared * longestEdgeSquared;
  }
};

inline TriangleShape shapeOf(const Point& a, const Point& b, const Point& c) {
  const Vector ab = between(a, b);
  const Vector ac = between(a, c);
  const Vector bc = between(b, c);
  const Vector normal = cross(ab, ac);
  const double longerAtA = std::max(dot(ab, ab), dot(ac, ac));
  return {dot(normal, normal), std::max(longerAtA, dot(bc, bc))};
}

/// Needs a model that is safe to index.
inline TriangleShape shapeOf(const Model& model, std::size_t triangle) {
  const auto [a, b, c] = model.triangles.corners[triangle];
  return shapeOf(model.points[a], model.points[b], model.points[c]);
}

/// The triangle as it lies on its texture.
inline TriangleShape shapeOf(const Uvs& uv) {
  return shapeOf({uv[0], uv[1], 0}, {uv[2], uv[3], 0}, {uv[4], uv[5], 0});
}

inline bool repeatsPoint(const Corners& corners) {
  return corners[0] == corners[1] || corners[1] == corners[2] || corners[0] == corners[2];
}

struct Bounds {
  Point min;
  Point max;

  /// A box around nothing, to add points to.
  static Bounds none() {
    constexpr float endless = std::numeric_limits<float>::infinity();
    return {{endless, endless, endless}, {-endless, -endless, -endless}};
  }

  void add(const Point& point) {
    for (std::size_t axis = 0; axis < point.size(); ++axis) {
      min[axis] = std::min(min[axis], point[axis]);
      max[axis] = std::max(max[axis], point[axis]);
    }
  }

  double longestSide() const {
    const Vector sides = between(min, max);
    return std::max({sides.x, sides.y, sides.z, 0.0});
  }
};

/// The distance up to which things in this box count as touching. Every rule about space uses it.
inline double toleranceFor(const Bounds& bounds) {
  // Far from the origin, rounding to floats moves the points by more than the usual share.
  float farthest = 0;
  for (std::size_t axis = 0; axis < bounds.min.size(); ++axis) {
    farthest = std::max({farthest, -bounds.min[axis], bounds.max[axis]});
  }
  return std::max(1e-5 * bounds.longestSide(), 5e-7 * farthest);
}

/// The box around all finite points, if there is one.
std::optional<Bounds> boundsOf(const Model& model);

/// How many different mesh indices the triangles have.
std::size_t countMeshes(const Model& model);

}  // namespace neurosis
