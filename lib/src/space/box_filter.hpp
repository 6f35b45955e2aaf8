#pragma once

#include <bit>
#include <span>
#include <vector>

#include "neurosis/contact.hpp"

namespace neurosis {

/// Which boxes of a few hundred shapes overlap, found for 64 shapes at a time.
///
/// Each axis is divided into slots. For each slot there is a bit set of the boxes that start no later and one of those
/// that end no earlier, so the boxes that overlap a given one are the intersection of six sets.
class BoxFilter {
 public:
  /// Forgets the earlier shapes. Each box is grown by the margin.
  void compare(std::span<const Shape> shapes, double margin);

  std::size_t pairs() const { return pairs_; }

  /// Calls `test(earlier)` for the earlier shapes whose boxes may overlap this one's, last first, until one passes.
  template <typename Test>
  void findLast(std::size_t shape, const Test& test) const {
    for (std::size_t word = shape / 64 + 1; word-- > 0;) {
      for (std::uint64_t bits = overlaps_[word * slots_.size() + shape]; bits != 0;) {
        const auto bit = static_cast<std::size_t>(std::bit_width(bits)) - 1;
        if (test(word * 64 + bit)) {
          return;
        }
        bits ^= std::uint64_t{1} << bit;
      }
    }
  }

 private:
  static constexpr std::size_t slotCount = 64;

  /// The three starts, then the three ends negated, so that all six are handled alike.
  using Sides = std::array<double, 6>;
  using Slots = std::array<std::uint8_t, 6>;

  void assignSlots(std::span<const Shape> shapes, double margin);

  Column<Sides> sides_;
  Column<Slots> slots_;
  /// For each 64 shapes, a word for every shape.
  Column<std::uint64_t> overlaps_;
  std::size_t pairs_ = 0;
};

}  // namespace neurosis
