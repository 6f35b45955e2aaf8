#pragma once

#include <span>

#include "space/candidates.hpp"
#include "space/cell.hpp"
#include "space/lanes.hpp"

namespace neurosis {

/// Which boxes of a few hundred shapes overlap, found for 64 shapes at a time.
///
/// Each axis is divided into slots. For each slot there is a bit set of the boxes that start no later and one of those
/// that end no earlier, so the boxes that overlap a given one are the intersection of six sets. Every step from a
/// coordinate to its slot keeps the order, so rounding loses no overlap.
class BoxFilter {
 public:
  /// Makes the candidates the pairs whose boxes may overlap, each grown by the margin. Most pairs within one group are
  /// left out.
  void compare(std::span<const LaneTriangle> shapes, std::span<const Cell::Member> members, float margin,
               Candidates& candidates);

 private:
  static constexpr std::size_t slotCount = 64;

  struct Slots {
    IntegerLanes starts;
    IntegerLanes ends;
  };

  /// Of 64 shapes, those that start by each slot, those that end from it on, and those of each group's slot.
  struct Sets {
    /// A fourth axis is never used, and lets the compiler work on pairs of sets.
    using ByAxis = std::array<std::uint64_t, 4>;
    std::array<ByAxis, slotCount> startsBy;
    std::array<ByAxis, slotCount> endsFrom;
    std::array<std::uint64_t, slotCount + 1> inGroup;
  };

  void assignSlots(std::span<const LaneTriangle> shapes, float margin);
  void assignGroups(std::span<const Cell::Member> members);
  void fill(Sets& sets, std::size_t first) const;

  Column<Slots> slots_;
  /// Equal only for shapes of one group. `slotCount` for those whose group got no slot.
  Column<std::uint8_t> groupSlots_;
  Column<Sets> sets_;
};

}  // namespace neurosis
