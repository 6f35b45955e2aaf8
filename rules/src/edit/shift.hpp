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
  /// What tells the new numbers: names or places that stayed, the shapes of points that moved, the triangles' old lines
  /// where only those changed, or the file alone.
  enum class Evidence : std::uint8_t { Records, Shapes, Lines, FileAlone };

  Section section;
  /// From each record's old number to its new one.
  Pairing records;
  /// In rising order.
  std::vector<StaleTriangle> stale{};
  /// A removed record that one of those triangles still means. No renumbering mends that.
  std::optional<Index> lost{};
  /// Triangles whose lines the earlier version lacks.
  std::vector<Index> newTriangles{};
  Evidence evidence = Evidence::Records;
  /// Another repair is possible, as where new triangles may go by the old numbers or by the new ones.
  bool isFixInDoubt = false;
  /// The file fits other new numbers about as well, such as those of a point inserted on another line.
  bool isPlaceInDoubt = false;
};

/// `after` may refer to records that it lacks.
std::optional<Shift> pointShiftSince(Parent& parent, const Context& after);
std::optional<Shift> exchangedReferencesSince(Parent& parent, const Context& after);
/// For a commit that also rewrote triangles, so that their lines do not tell.
std::optional<Shift> shiftOfLostTriangles(Parent& parent, const Context& after);
std::optional<Shift> textureShiftSince(Parent& parent, const Model& after);

/// A measure of how much of the earlier version is drawn once a shift of points is mended, or as it is without one.
std::size_t drawnOnceMended(Parent& parent, const Context& after, const Shift* shift);

/// Points that were inserted, judged from a whole model alone.
std::optional<Shift> guessPointShift(Context& context);

/// The reading that no triangle followed when these points were inserted. As many at the end must be unused.
Shift shiftOfInsertion(const Model& model, Index at, Index count);

}  // namespace neurosis::rules
