#pragma once

#include <optional>
#include <vector>

#include "mesh/prefetch.hpp"
#include "neurosis/spatial_index.hpp"

namespace neurosis {

/// Shapes that are still to be compared with each other.
struct Cell {
  struct Member {
    Index shape;
    /// Two members of one group need no test here.
    std::int32_t group;
  };

  /// In rising order of their shapes.
  std::vector<Member> members;
  /// Shrinks as cuts copy members into several cells, so that the work of all cells together stays bounded.
  double testsPerMember = 0;

  bool hasSeveralGroups() const {
    return std::ranges::any_of(members, [&](const Member& member) { return member.group != members[0].group; });
  }
};

/// How far to grow boxes, so that those of shapes in contact overlap. Shapes that cross overlap by over the tolerance.
inline double boxMarginOf(const ShapeSet& shapes) {
  return (shapes.contact == Contact::Crossing ? -0.45 : 0.55) * shapes.tolerance;
}

/// Cells that hold every pair in contact between them, with clearly fewer pairs in all. Nothing if none were found.
std::optional<std::array<Cell, 3>> cutCell(const Cell& cell, const ShapeSet& shapes);

}  // namespace neurosis
