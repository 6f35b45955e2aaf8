// Finding the references that did not follow when points or textures got other numbers.
#pragma once

#include "core/parent.hpp"

namespace neurosis::rules {

struct StaleTriangle {
  Index triangle;
  /// A bit for each corner that kept its old number. For a texture, the lowest.
  std::uint8_t fields;
};

struct Shift {
  Section section;
  /// From each record's old number to its new one.
  Pairing records;
  /// In rising order.
  std::vector<StaleTriangle> stale{};
  /// A removed record that one of those triangles still means. No renumbering mends that.
  std::optional<Index> lost{};
  /// The file alone suggests it.
  bool isGuess = false;
  /// The file fits a point inserted on another line about as well.
  bool isPlaceInDoubt = false;
};

/// `after` may refer to records that it lacks.
std::optional<Shift> pointShiftSince(Parent& parent, const Context& after);
std::optional<Shift> textureShiftSince(Parent& parent, const Model& after);

/// Points that were inserted, judged from a whole model alone.
std::optional<Shift> guessPointShift(Context& context);

}  // namespace neurosis::rules
