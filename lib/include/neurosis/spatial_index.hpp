// Finds the shapes that meet, in space or on a texture, without comparing each with every other.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "neurosis/contact.hpp"
#include "neurosis/parallel.hpp"

namespace neurosis {

/// What two shapes must do to be worth a test. The more it rules out, the better crowded shapes can be kept apart.
enum class Contact : std::uint8_t {
  /// As `passesThrough` asks.
  Crossing,
  /// As `overlapsInPlane` asks.
  Overlap,
  /// They come within the tolerance of each other.
  Near,
  /// The same, where one is a point, and the other a segment that does not end in it.
  NearPoint,
  /// The boxes around them come within the tolerance of each other.
  Boxes,
};

/// A view of shapes, which go by their position in `corners`.
struct ShapeSet {
  std::span<const Point> points;
  std::span<const Corners> corners;
  Contact contact;
  double tolerance;
  /// Two shapes of one group are never a pair. If this is empty, each shape is a group of its own.
  std::span<const std::int32_t> groups{};
  const Selection* leftOut = nullptr;

  Shape operator[](Index index) const {
    const auto [a, b, c] = corners[index];
    return Shape::of(points[a], points[b], points[c], index);
  }
};

struct Pair {
  Index later;
  Index earlier;

  bool operator==(const Pair&) const = default;
};

struct Pairs {
  /// Each shape that pairs with an earlier one, in rising order, with the last such.
  std::vector<Pair> found{};
  /// Each shape that pairs only with later ones, with the first such, in rising order of that. So the two lists hold
  /// every shape that is in a pair, and those are the same in any order of the shapes.
  std::vector<Pair> leading{};
  /// If the search reached its limit: the first shape that it could not judge. Pairs may then be missing.
  std::optional<Index> stoppedAt{};

  bool operator==(const Pairs&) const = default;
};

/// Is called from several threads at once, and perhaps more than once for a pair.
using PairTest = std::function<bool(const Shape& later, const Shape& earlier)>;

/// The sizes are parameters so that tests reach all of the code with few shapes.
struct SearchLimits {
  /// A search stops where shapes that cannot be kept apart would need more tests each than this.
  std::size_t testsPerShape = 300;
  /// It may make about this many tests in all, however few the shapes are.
  std::size_t leastTests = std::size_t{1} << 26;
  /// The side of a grid cell, in sides of the average shape's box.
  double cellWidth = 12;
  /// The most shapes whose boxes are compared without a further cut.
  std::size_t leafSize = 512;
  /// The fewest shapes that are worth a thread.
  std::size_t taskSize = blockSize;
};

/// A uniform grid that lists each shape in every cell that its box reaches. A search cuts crowded cells further, along
/// the planes and edges of their own shapes, which keeps even a fan or a bundle of needles near linear.
///
/// Nothing that it returns depends on the number of threads.
class SpatialIndex {
 public:
  /// What the set refers to must outlive this.
  SpatialIndex(const ShapeSet& shapes, unsigned jobs, const SearchLimits& limits = {});

  /// The test may accept only shapes that are in the set's kind of contact.
  Pairs findPairs(const PairTest& test) const;

  /// In rising order, the shapes whose boxes hold this place, among others.
  std::span<const Index> shapesNear(const Vector& place) const;

 private:
  /// One axis of the grid. Its outer cells have no outer bound.
  struct Axis {
    double start = 0;
    double cellsPerUnit = 0;
    Index cells = 1;

    void coarsen();
  };

  class Locator;
  struct Slice;

  std::size_t cellCount() const { return std::size_t{axes_[0].cells} * axes_[1].cells * axes_[2].cells; }
  std::span<const Index> shapesIn(std::size_t cell) const {
    return std::span(entries_).subspan(starts_[cell], starts_[cell + 1] - starts_[cell]);
  }

  void chooseCells();
  void locate(Slice& slice, std::atomic<std::int64_t>& room) const;
  void fillOneCell();
  bool fillCells();

  ShapeSet shapes_;
  unsigned jobs_;
  SearchLimits limits_;
  std::array<Axis, 3> axes_;
  std::vector<Index> starts_;
  Column<Index> entries_;
};

}  // namespace neurosis
