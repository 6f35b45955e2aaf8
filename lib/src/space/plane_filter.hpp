#pragma once

#include <span>

#include "neurosis/spatial_index.hpp"
#include "space/candidates.hpp"
#include "space/lanes.hpp"

namespace neurosis {

/// Rules out, in floats, most triangles that only touch another: the neighbours on a surface. To cross or overlap a
/// triangle, one must come to its plane and reach past each of its edges.
class PlaneFilter {
 public:
  /// Does nothing for the other kinds of contact.
  void apply(std::span<const LaneTriangle> shapes, Contact contact, double tolerance, Candidates& candidates);

 private:
  /// A triangle's own plane in the first lane, and in the others those through its edges, facing inward.
  struct Planes {
    /// 1 to 1.8 long.
    LaneVectors normals;
    /// Along each normal, another's corners must reach above the first of these, and below the second.
    Lanes leastHigh;
    Lanes mostLow;
  };

  static LaneVectors normalsOf(const LaneTriangle& shape);
  static bool rulesOut(const Planes& host, const LaneTriangle& guest);

  Column<Planes> planes_;
  /// Measured from the first corner of all, so that a model far from the origin loses no digits.
  Column<LaneTriangle> moved_;
};

}  // namespace neurosis
