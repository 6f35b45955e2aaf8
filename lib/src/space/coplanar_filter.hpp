#pragma once

#include <span>
#include <vector>

#include "space/cell.hpp"
#include "space/lanes.hpp"

namespace neurosis {

/// Drops the triangles that share their plane with none of another group, which on a curved surface are most.
///
/// Triangles in one plane pass a fixed place at about the same distance. So each marks its group in the slots of a
/// table where its distance may fall, and is kept if one of those holds two groups.
class CoplanarFilter {
 public:
  /// For `Contact::Overlap`. It gives up early on a fine mesh, whose planes the tolerance leaves too vague.
  void apply(const ShapeSet& shapes, std::vector<Cell::Member>& members);

 private:
  /// The slots of four members. They wrap round the table.
  struct Ranges {
    IntegerLanes first;
    IntegerLanes last;
  };

  bool findRanges(const ShapeSet& shapes, std::span<const Cell::Member> members);

  Column<Ranges> ranges_;
  /// A slot's low byte has the bits that are set in any of its groups' numbers, and its high byte those that are clear.
  std::vector<std::uint16_t> table_;
};

}  // namespace neurosis
