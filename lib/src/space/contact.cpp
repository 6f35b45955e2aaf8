#include "neurosis/contact.hpp"

namespace neurosis {
namespace {

Vector edgeOf(const Shape& shape, std::size_t corner) {
  return shape.corners[(corner + 1) % 3] - shape.corners[corner];
}

struct Extent {
  double low;
  double high;
};

Extent extentAlong(const Shape& shape, const Vector& origin, const Vector& direction) {
  const double first = dot(shape.corners[0] - origin, direction);
  const double second = dot(shape.corners[1] - origin, direction);
  const double third = dot(shape.corners[2] - origin, direction);
  return {std::min({first, second, third}), std::max({first, second, third})};
}

/// For a depth that was measured along a direction of any length.
bool isDeeperThan(double tolerance, double depth, const Vector& direction) {
  return depth > 0 && depth * depth > tolerance * tolerance * dot(direction, direction);
}

bool spansPlaneOf(const Shape& host, const Shape& guest, double tolerance) {
  const auto [low, high] = extentAlong(guest, host.corners[0], host.normal);
  return std::min(-low, high) > tolerance;
}

bool liesInPlaneOf(const Shape& host, const Shape& guest, double tolerance) {
  const auto [low, high] = extentAlong(guest, host.corners[0], host.normal);
  return std::max(-low, high) <= tolerance;
}

bool reachesPastEachEdgeOf(const Shape& host, const Shape& guest, const Vector& normal, double tolerance) {
  for (std::size_t corner = 0; corner < host.corners.size(); ++corner) {
    const Vector inward = cross(normal, edgeOf(host, corner));
    if (!isDeeperThan(tolerance, extentAlong(guest, host.corners[corner], inward).high, inward)) {
      return false;
    }
  }
  return true;
}

double distanceTo(const Shape& segment, const Vector& place) {
  const auto [along, aside, length] = bearingOf(place, segment);
  return std::hypot(aside, along - std::clamp(along, 0.0, length));
}

}  // namespace

// The shortest way to part two triangles is along a normal, or at right angles to an edge of each: the separating axes.
bool passesThrough(const Shape& a, const Shape& b, double tolerance) {
  if (!spansPlaneOf(a, b, tolerance) || !spansPlaneOf(b, a, tolerance)) {
    return false;
  }
  for (std::size_t ofA = 0; ofA < a.corners.size(); ++ofA) {
    for (std::size_t ofB = 0; ofB < b.corners.size(); ++ofB) {
      const Vector axis = cross(edgeOf(a, ofA), edgeOf(b, ofB));
      const Extent first = extentAlong(a, a.corners[0], axis);
      const Extent second = extentAlong(b, a.corners[0], axis);
      const double depth = std::min(first.high - second.low, second.high - first.low);
      if (dot(axis, axis) > 0 && !isDeeperThan(tolerance, depth, axis)) {
        return false;
      }
    }
  }
  return true;
}

bool overlapsInPlane(const Shape& a, const Shape& b, double tolerance) {
  // Either plane will do: that of a small plate, tilted by rounding, misses the far corners of its wall.
  const auto liesOn = [tolerance](const Shape& base, const Shape& cover) {
    return liesInPlaneOf(base, cover, tolerance) && reachesPastEachEdgeOf(base, cover, base.normal, tolerance) &&
           reachesPastEachEdgeOf(cover, base, base.normal, tolerance);
  };
  return dot(a.normal, b.normal) >= sameFacingCosine && (liesOn(a, b) || liesOn(b, a));
}

// Sutherland and Hodgman's clipping.
std::vector<Vector> coveredPart(const Shape& a, const Shape& b) {
  std::vector<Vector> part(a.corners.begin(), a.corners.end());
  std::vector<Vector> kept;
  for (std::size_t corner = 0; corner < b.corners.size(); ++corner) {
    const Vector inward = cross(b.normal, edgeOf(b, corner));
    kept.clear();
    for (std::size_t index = 0; index < part.size(); ++index) {
      const Vector& from = part[index];
      const Vector& to = part[(index + 1) % part.size()];
      const double fromDepth = dot(from - b.corners[corner], inward);
      const double toDepth = dot(to - b.corners[corner], inward);
      if (fromDepth >= 0) {
        kept.push_back(from);
      }
      if ((fromDepth >= 0) != (toDepth >= 0)) {
        kept.push_back(from + fromDepth / (fromDepth - toDepth) * (to - from));
      }
    }
    part.swap(kept);
  }
  return part;
}

std::array<double, 3> weightsAt(const Shape& triangle, const Vector& place) {
  const auto& [a, b, c] = triangle.corners;
  const double whole = dot(cross(b - a, c - a), triangle.normal);
  const double second = dot(cross(place - a, c - a), triangle.normal) / whole;
  const double third = dot(cross(b - a, place - a), triangle.normal) / whole;
  return {1 - second - third, second, third};
}

Bearing bearingOf(const Vector& place, const Shape& segment) {
  const Vector run = edgeOf(segment, 0);
  const Vector toPlace = place - segment.corners[0];
  const double length = lengthOf(run);
  return {dot(toPlace, run) / length, lengthOf(cross(toPlace, run)) / length, length};
}

double gapBetween(const Shape& a, const Shape& b) {
  return std::min({distanceTo(a, b.corners[0]), distanceTo(a, b.corners[1]), distanceTo(b, a.corners[0]),
                   distanceTo(b, a.corners[1])});
}

}  // namespace neurosis
