#pragma once

#include <array>

#include "neurosis/geometry.hpp"

namespace neurosis {

/// An affine map: any mix of moving, turning, mirroring and scaling. The default changes nothing.
struct Motion {
  /// Where the unit vectors of x, y and z go.
  std::array<Vector, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  /// Where the origin goes.
  Vector offset{};

  Vector ofDirection(const Vector& direction) const {
    return direction.x * axes[0] + direction.y * axes[1] + direction.z * axes[2];
  }
  Vector of(const Point& point) const { return ofDirection(vectorOf(point)) + offset; }

  double determinant() const { return dot(axes[0], cross(axes[1], axes[2])); }
  bool mirrors() const { return determinant() < 0; }
  /// The geometric mean of how much it stretches.
  double scale() const { return std::cbrt(std::abs(determinant())); }

  bool isIdentity() const {
    const auto isZero = [](const Vector& vector) { return dot(vector, vector) == 0; };
    const Motion none;
    return isZero(offset) && isZero(axes[0] - none.axes[0]) && isZero(axes[1] - none.axes[1]) &&
           isZero(axes[2] - none.axes[2]);
  }
};

}  // namespace neurosis
