// Which triangles meet at each edge.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "neurosis/model.hpp"

namespace neurosis {

/// Two points, the lower number first.
using Edge = std::array<Index, 2>;

/// A record and the first one that it repeats.
struct Repeat {
  Index copy;
  Index original;
};

/// One triangle's use of an edge.
class Side {
 public:
  Index triangle() const { return static_cast<Index>(bits_ & ((1U << triangleBits) - 1)); }
  /// Whether the triangle runs from the edge's higher point to its lower.
  bool isBackward() const { return (bits_ >> triangleBits & 1) != 0; }

 private:
  friend class Adjacency;

  /// A file under 4 GiB has fewer triangles than fit in this many bits.
  static constexpr unsigned triangleBits = 28;
  static constexpr unsigned edgeShift = triangleBits + 1;

  /// From the top: the edge's lower point, less the first point of its bucket; its higher point; the direction; the
  /// triangle.
  std::uint64_t bits_;
};

/// An edge that only one triangle uses.
struct OpenSide {
  Edge points;
  Index triangle;
};

/// Every use of an edge by a triangle. Duplicate triangles and those that repeat a point are left out.
///
/// Sides are dealt to buckets of neighbouring lower points, each small enough to be sorted in the processor's cache.
class Adjacency {
 public:
  /// The corners must be below `points`, and outlive this.
  Adjacency(std::span<const Corners> corners, std::size_t points, unsigned jobs);
  Adjacency(const Adjacency&) = delete;
  Adjacency& operator=(const Adjacency&) = delete;

  /// Calls `visit(edge, sides)` for each edge, in rising order. The sides are sorted by direction, then by triangle.
  template <typename Visit>
  void forEachEdge(Visit&& visit) const {
    for (std::size_t bucket = 0; bucket < buckets_.size(); ++bucket) {
      forEachEdgeIn(bucket, visit);
    }
  }

  /// The uses of the edge between two points, given in either order.
  std::span<const Side> sidesOf(Index a, Index b) const;

  /// The other triangle at the edge from this corner to the next, if exactly two meet there.
  std::optional<Index> across(Index triangle, std::size_t corner) const;

  /// The point of the side's triangle that is not on the edge.
  Index thirdPoint(const Edge& edge, Side side) const {
    const Corners& corners = corners_[side.triangle()];
    return static_cast<Index>(corners[0] ^ corners[1] ^ corners[2]) ^ edge[0] ^ edge[1];
  }

  /// In the order of their edges.
  std::vector<OpenSide> openSides() const;
  std::size_t countOpenSides() const;

  /// Triangles that an earlier one lists in the same cyclic order, in the file's order.
  const std::vector<Repeat>& duplicates() const { return duplicates_; }

  /// Whether two triangles run along an edge in the same direction. If not, none is flipped and no edge crowded.
  bool repeatsDirection() const;

 private:
  struct Bucket {
    std::span<Side> sides;
    bool repeatsDirection = false;
    Index openEdges = 0;
  };

  template <typename Visit>
  void forEachEdgeIn(std::size_t bucket, Visit&& visit) const {
    const std::span<const Side> sides = buckets_[bucket].sides;
    for (std::size_t begin = 0, end = 0; begin < sides.size(); begin = end) {
      const std::uint64_t edge = sides[begin].bits_ >> Side::edgeShift;
      for (end = begin + 1; end < sides.size() && sides[end].bits_ >> Side::edgeShift == edge;) {
        ++end;
      }
      const auto lower = static_cast<Index>((bucket << bucketBits_) + (edge >> pointBits_));
      const auto higher = static_cast<Index>(edge & ((std::uint64_t{1} << pointBits_) - 1));
      visit(Edge{lower, higher}, sides.subspan(begin, end - begin));
    }
  }

  template <typename Visit>
  void forEachSide(std::size_t begin, std::size_t end, Visit visit) const;
  void sortBucket(std::span<Side> sides, Column<Side>& scratch) const;
  static Bucket survey(std::span<Side> sides);
  std::vector<Repeat> findDuplicates(std::size_t bucket) const;
  void dropDuplicates();

  std::span<const Corners> corners_;
  unsigned jobs_;
  unsigned pointBits_;
  unsigned bucketBits_;
  Column<Side> sides_;
  std::vector<Bucket> buckets_;
  std::vector<Repeat> duplicates_;
};

}  // namespace neurosis
