// Pairs the records of two versions of a model by what they draw. The method is in docs/edits.md.
#pragma once

#include <cstdint>
#include <limits>

#include "neurosis/motion.hpp"

namespace neurosis {

inline constexpr Index unpaired = std::numeric_limits<Index>::max();

/// Which record of one version is which of the other.
struct Pairing {
  Pairing() = default;
  Pairing(std::size_t before, std::size_t after) : later(before, unpaired), earlier(after, unpaired) {}

  void join(Index before, Index after) {
    later[before] = after;
    earlier[after] = before;
  }

  /// For each record of the earlier version, its position in the later one, or `unpaired`.
  std::vector<Index> later;
  /// The other way round.
  std::vector<Index> earlier;
};

/// How a triangle lies on its earlier self.
struct Overlay {
  /// For each corner, which corner it was.
  std::array<std::uint8_t, 3> cornerBefore{0, 1, 2};
  /// It has the same places, once the motion is allowed for, and the same winding, UVs, texture and mesh index.
  bool isUnchanged = false;

  bool isReversed() const { return (cornerBefore[0] + 1) % 3 != cornerBefore[1]; }
};

struct Matching {
  /// What was done to the model as a whole, or to most of it.
  Motion motion;
  /// A point that is no farther than this from where the motion puts it has not moved.
  double tolerance = 0;
  /// A point goes where its triangles go. Points that were welded or split share their partner.
  Pairing points;
  /// What `pairByPlace` gives for the motion.
  Pairing places{};
  /// One to one. A triangle that has another point for a corner is not paired.
  Pairing triangles;
  /// For each triangle of the later version that is paired.
  std::vector<Overlay> overlays;
  /// How many of those are where the motion puts them, and how many are unchanged too.
  std::size_t inPlace = 0;
  std::size_t unchanged = 0;
  /// Many points moved, but no triangle got other point numbers and no edge changed much. Records are then paired in
  /// the order of their lines.
  bool isSculpted = false;

  /// Whether this paired triangle of the later version shows its other face.
  bool isFlipped(Index triangle) const { return overlays[triangle].isReversed() != motion.mirrors(); }
};

/// In about linear time. Values must be finite, and `before` safe to index; `after` may refer to records that it lacks.
/// The result is the same for any number of jobs.
Matching match(const Model& before, const Model& after, unsigned jobs = 1);

/// The same, for a motion that is given.
Matching matchUnder(const Motion& motion, const Model& before, const Model& after, unsigned jobs = 1);

/// The first step of that: one to one, without regard to triangles.
Pairing pairByPlace(const Motion& motion, const Model& before, const Model& after, unsigned jobs = 1);

/// Pairs the records that stand between the same paired neighbours in both lists, or after the last of them.
void pairGaps(Pairing& pairing);

/// For points that kept their order but not their places: pairs them so that the steps from each to the next are most
/// like the old ones. In a long list, it finds only runs that are near their old numbers, or near them from the end.
Pairing alignPointLines(const Motion& motion, const Model& before, const Model& after);

/// For as many points as before, which kept neither their order nor their places: pairs them by where each lies among
/// the others. Close points may be mistaken for each other.
Pairing pairByArrangement(const Motion& motion, const Model& before, const Model& after);

/// One to one, by the numbers of their points.
Pairing pairTriangleLines(const Model& before, const Model& after, unsigned jobs = 1);

/// One to one, by name.
Pairing pairTextures(const Model& before, const Model& after);

}  // namespace neurosis
