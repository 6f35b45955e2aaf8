// Four floats at once, in the vector types of GCC and Clang, which work on every processor.
#pragma once

#include <algorithm>
#include <bit>
#include <limits>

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
