// The ways to sort shapes into two halves, so that those in contact stay together.
#pragma once

#include <variant>

#include "neurosis/spatial_index.hpp"

namespace neurosis {

/// A shape in front is in contact with none behind. One within the cut is in contact only with those on both sides.
enum class Half : std::uint8_t { Within, Behind, InFront, Both };

inline Half halfOf(bool reachesBehind, bool reachesInFront) {
  return static_cast<Half>(static_cast<int>(reachesBehind) | static_cast<int>(reachesInFront) << 1);
}

/// Shapes that only touch are no pair, so a plane through the hub of a fan parts its halves.
struct ByPlane {
  Vector place;
  /// Of length 1.
  Vector normal;

  Half operator()(const Shape& shape, const ShapeSet& shapes) const {
    const double first = dot(shape.corners[0] - place, normal);
    const double second = dot(shape.corners[1] - place, normal);
    const double third = dot(shape.corners[2] - place, normal);
    const double margin = shapes.tolerance * marginOf(shape, shapes.contact);
    return halfOf(std::min({first, second, third}) <= margin, std::max({first, second, third}) >= -margin);
  }

  /// How far to grow a shape towards the plane, in tolerances, so that shapes in contact overlap.
  double marginOf(const Shape& shape, Contact contact) const {
    switch (contact) {
      case Contact::Crossing:
        return -0.45;
      case Contact::Overlap:
        // A plane that is nearly a triangle's own could pass between it and one just above it.
        return std::abs(dot(normal, shape.normal)) > 0.62 ? 0.56 : -0.08;
      case Contact::NearPoint:
        // The point takes all of the margin, so that segments with a common end can be parted.
        return shape.isPoint() ? 1.25 : -0.2;
      default:
        return 0.55;
    }
  }
};

/// For `Contact::Overlap`: by whether triangles face a place. It parts the pages of a book.
struct ByFacing {
  Vector place;

  Half operator()(const Shape& shape, const ShapeSet& shapes) const {
    // The plane of a triangle in contact passes within the tolerance of each corner, and strays in proportion.
    const auto [a, b, c] = weightsAt(shape, place);
    const double doubt = shapes.tolerance * (std::abs(a) + std::abs(b) + std::abs(c)) * 1.05 / sameFacingCosine;
    const double height = dot(place - shape.corners[0], shape.normal);
    return halfOf(height <= doubt, height >= -doubt);
  }
};

/// For `Contact::Overlap`: by whether their normals point along a direction or against it. It parts the sides of a
/// cone.
struct ByNormal {
  /// Of length 1.
  Vector direction;

  Half operator()(const Shape& shape, const ShapeSet& /*shapes*/) const {
    // Just over half the distance between normals that face the same way.
    const double margin = 0.51 * std::sqrt(2 - 2 * sameFacingCosine);
    const double lead = dot(shape.normal, direction);
    return halfOf(lead <= margin, lead >= -margin);
  }
};

/// For `Contact::NearPoint`: by whether a segment enters the box around all the points. Of long segments that lie
/// every way, many straddle each plane of a cell and still pass it by.
struct ByBox {
  Bounds box;

  Half operator()(const Shape& shape, const ShapeSet& shapes) const {
    const Vector& from = shape.corners[0];
    const Vector run = shape.corners[1] - from;
    const double margin = 1.05 * shapes.tolerance;
    double enters = 0;
    double leaves = 1;
    std::size_t axis = 0;
    for (const auto& [start, step] : {std::pair(from.x, run.x), std::pair(from.y, run.y), std::pair(from.z, run.z)}) {
      const double low = box.min[axis] - start - margin;
      const double high = box.max[axis++] - start + margin;
      if (step != 0) {
        enters = std::max(enters, (step > 0 ? low : high) / step);
        leaves = std::min(leaves, (step > 0 ? high : low) / step);
      } else if (low > 0 || high < 0) {
        return Half::Behind;
      }
    }
    return enters <= leaves ? Half::InFront : Half::Behind;
  }
};

using Divider = std::variant<ByPlane, ByFacing, ByNormal, ByBox>;

}  // namespace neurosis
