// How two versions of a model differ in what they draw, whatever their numbering and order.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "neurosis/diagnostic.hpp"
#include "neurosis/motion.hpp"

namespace neurosis {

/// The records that one kind of change is about, by their positions in each version.
struct Touched {
  Elements before{};
  Elements after{};
};

struct Difference {
  /// How the model moved as a whole, if it did. Points then count as moved, and triangles as flipped, beyond that.
  std::optional<Motion> motion{};
  /// Of the points that triangles use. A change in the sixth decimal is rounding, and no move.
  std::size_t pointsMoved = 0;
  double farthestMove = 0;

  std::size_t trianglesAdded = 0;
  std::size_t trianglesRemoved = 0;
  std::size_t trianglesFlipped = 0;
  /// Textures go by name.
  std::size_t trianglesRetextured = 0;
  std::size_t trianglesWithOtherUvs = 0;

  /// The sides of the box around the used points.
  Vector sizeBefore{};
  Vector sizeAfter{};

  // What follows draws nothing.

  /// Triangles with another mesh index.
  std::size_t trianglesRegrouped = 0;
  std::size_t pointsAdded = 0;
  std::size_t pointsRemoved = 0;
  std::vector<std::string> texturesAdded{};
  std::vector<std::string> texturesRemoved{};
  /// Every record has the same number and the same values.
  bool isIdentical = false;

  /// The records behind the counts.
  struct {
    Touched moved, added, removed, flipped, retextured, withOtherUvs, regrouped;
  } touched{};

  bool drawsTheSame() const {
    return !motion && pointsMoved == 0 && trianglesAdded == 0 && trianglesRemoved == 0 && trianglesFlipped == 0 &&
           trianglesRetextured == 0 && trianglesWithOtherUvs == 0;
  }
};

/// Both models must be safe to index.
Difference differenceOf(const Model& before, const Model& after, unsigned jobs = 1);

/// One or more short lines of printable text, without line endings: "2 triangles removed".
std::vector<std::string> describe(const Difference& difference);

struct Remark {
  std::string text;
  /// Null for one about the whole model. Otherwise it points into the difference.
  const Touched* touched = nullptr;
};

/// The same lines, with the records that each is about.
std::vector<Remark> remarksOn(const Difference& difference);

}  // namespace neurosis
