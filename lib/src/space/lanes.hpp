// Four floats at once, in the vector types of GCC and Clang, which work on every processor.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

#include "neurosis/model.hpp"

namespace neurosis {

using Lanes = float __attribute__((vector_size(16)));
/// Also what a comparison gives: all bits set in the lanes where it holds.
using IntegerLanes = std::int32_t __attribute__((vector_size(16)));

/// The four lanes with these numbers, where those of `second` are 4 to 7. GCC knows Clang's name only from version 12.
template <int... Picked, typename Vector>
Vector shuffled(Vector first, Vector second) {
#ifdef __clang__
  return __builtin_shufflevector(first, second, Picked...);
#else
  return __builtin_shuffle(first, second, IntegerLanes{Picked...});
#endif
}

inline Lanes lanesOf(const Point& point) {
  return Lanes{point[0], point[1], point[2], 0};
}

/// Each gives `b` where either is not a number.
inline Lanes lesserOf(Lanes a, Lanes b) {
  return a < b ? a : b;
}

inline Lanes greaterOf(Lanes a, Lanes b) {
  return a > b ? a : b;
}

inline bool holdsInAny(IntegerLanes comparison) {
  const IntegerLanes folded = comparison | shuffled<2, 3, 2, 3>(comparison, comparison);
  using Halves = std::uint64_t __attribute__((vector_size(16)));
  return std::bit_cast<Halves>(folded)[0] != 0;
}

/// One lane's value in all four.
template <int Lane>
Lanes spread(Lanes lanes) {
  // As integers, since SSE2 can shuffle those without first copying them.
  const auto bits = std::bit_cast<IntegerLanes>(lanes);
  return std::bit_cast<Lanes>(shuffled<Lane, Lane, Lane, Lane>(bits, bits));
}

inline Lanes sizeOf(Lanes lanes) {
  return greaterOf(lanes, -lanes);
}

/// Rounds down, to no less than 0 and no more than `last`. What is not a number becomes 0.
inline IntegerLanes stepAt(Lanes position, Lanes last) {
  return __builtin_convertvector(lesserOf(greaterOf(position, Lanes{}), last), IntegerLanes);
}

inline float nearestFloat(double value) {
  constexpr double largest = std::numeric_limits<float>::max();
  return static_cast<float>(std::clamp(value, -largest, largest));
}

inline Lanes rootOf(Lanes lanes) {
#ifdef __SSE__
  return _mm_sqrt_ps(lanes);
#else
  return Lanes{std::sqrt(lanes[0]), std::sqrt(lanes[1]), std::sqrt(lanes[2]), std::sqrt(lanes[3])};
#endif
}

/// Four places or directions, one in each lane.
struct LaneVectors {
  Lanes x;
  Lanes y;
  Lanes z;

  static LaneVectors of(Lanes first, Lanes second, Lanes third, Lanes fourth) {
    const Lanes xyOfFirstTwo = shuffled<0, 4, 1, 5>(first, second);
    const Lanes xyOfLastTwo = shuffled<0, 4, 1, 5>(third, fourth);
    const Lanes zOfFirstTwo = shuffled<2, 6, 3, 7>(first, second);
    const Lanes zOfLastTwo = shuffled<2, 6, 3, 7>(third, fourth);
    return {shuffled<0, 1, 4, 5>(xyOfFirstTwo, xyOfLastTwo), shuffled<2, 3, 6, 7>(xyOfFirstTwo, xyOfLastTwo),
            shuffled<0, 1, 4, 5>(zOfFirstTwo, zOfLastTwo)};
  }
};

inline LaneVectors operator-(const LaneVectors& a, const LaneVectors& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

inline LaneVectors operator*(Lanes factor, const LaneVectors& a) {
  return {factor * a.x, factor * a.y, factor * a.z};
}

inline Lanes dot(const LaneVectors& a, const LaneVectors& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline LaneVectors cross(const LaneVectors& a, const LaneVectors& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// Four triangles, one in each lane.
struct FourTriangles {
  LaneVectors a;
  LaneVectors ab;
  LaneVectors ac;

  /// `cornersOf(lane)` gives the triangle for each.
  template <typename CornersOf>
  static FourTriangles of(const Point* points, const CornersOf& cornersOf) {
    const std::array<const Corners*, 4> corners{&cornersOf(0), &cornersOf(1), &cornersOf(2), &cornersOf(3)};
    const auto at = [&](std::size_t corner) {
      const auto in = [&](std::size_t lane) { return lanesOf(points[(*corners[lane])[corner]]); };
      return LaneVectors::of(in(0), in(1), in(2), in(3));
    };
    const LaneVectors a = at(0);
    return {a, at(1) - a, at(2) - a};
  }
};

/// x, y and z of each corner.
struct LaneTriangle {
  Lanes a;
  Lanes b;
  Lanes c;

  static LaneTriangle of(const Point* points, const Corners& corners) {
    return {lanesOf(points[corners[0]]), lanesOf(points[corners[1]]), lanesOf(points[corners[2]])};
  }

  Lanes low() const { return lesserOf(a, lesserOf(b, c)); }
  Lanes high() const { return greaterOf(a, greaterOf(b, c)); }
};

}  // namespace neurosis
