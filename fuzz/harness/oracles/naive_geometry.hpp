// The naive rules' own arithmetic, so that they share no mistake with the library.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "neurosis/model.hpp"

namespace neurosis::harness {

using Place = std::array<long double, 3>;

/// Each rule is counted with its limits moved a little for a finding, and a little against.
struct Limits {
  /// What must be small is at most this.
  long double small;
  /// What must be large is over this.
  long double large;

  bool favourFinding() const { return small > large; }
};

inline Place arrow(const Point& from, const Point& to) {
  const auto run = [&](std::size_t axis) { return static_cast<long double>(to[axis]) - from[axis]; };
  return {run(0), run(1), run(2)};
}

inline Place normalOf(const Place& a, const Place& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

inline long double product(const Place& a, const Place& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

inline long double lengthOf(const Place& a) {
  return std::sqrt(product(a, a));
}

using Outline = std::array<Point, 3>;

inline Outline outlineOf(const Model& model, const Corners& corners) {
  return {model.points[corners[0]], model.points[corners[1]], model.points[corners[2]]};
}

inline Outline uvOutlineOf(const Uvs& uvs) {
  return {{{uvs[0], uvs[1], 0}, {uvs[2], uvs[3], 0}, {uvs[4], uvs[5], 0}}};
}

inline Place sideOf(const Outline& outline, std::size_t corner) {
  return arrow(outline[corner], outline[(corner + 1) % outline.size()]);
}

inline Place normalOf(const Outline& outline) {
  return normalOf(sideOf(outline, 0), sideOf(outline, 1));
}

inline long double longestSideOf(const Outline& outline) {
  return std::max({lengthOf(sideOf(outline, 0)), lengthOf(sideOf(outline, 1)), lengthOf(sideOf(outline, 2))});
}

/// Over the longest side.
inline long double heightOf(const Outline& outline) {
  return longestSideOf(outline) == 0 ? 0 : lengthOf(normalOf(outline)) / longestSideOf(outline);
}

inline bool hasNoArea(const Outline& outline) {
  return heightOf(outline) <= 1e-6L * longestSideOf(outline);
}

inline bool runsAlong(const Corners& corners, std::int32_t from, std::int32_t to) {
  return (corners[0] == from && corners[1] == to) || (corners[1] == from && corners[2] == to) ||
         (corners[2] == from && corners[0] == to);
}

inline bool isSameFace(const Corners& a, const Corners& b) {
  return runsAlong(a, b[0], b[1]) && runsAlong(a, b[1], b[2]);
}

inline bool hasThreePoints(const Corners& corners) {
  return corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0];
}

}  // namespace neurosis::harness
