// How shredded a surface looks. The weights were chosen on published low-polygon models, to tell inserted points from
// appended ones.
#pragma once

#include <algorithm>
#include <span>

#include "neurosis/adjacency.hpp"
#include "neurosis/geometry.hpp"

namespace neurosis::rules {

/// Edges tend to be short and to follow the axes. One without length is as bad as one across a model of this size.
inline double costOfEdge(const Point& from, const Point& to, double size) {
  const double length = lengthOf(between(from, to));
  const int slants = (from[0] != to[0] ? 1 : 0) + (from[1] != to[1] ? 1 : 0) + (from[2] != to[2] ? 1 : 0);
  // The upper limit keeps a stray point from deciding the matter.
  const double share = length == 0 || size == 0 ? 2 : std::min(length / size, 2.0);
  return 0.5 * (length == 0 ? 3 : slants) + 0.2 * std::log(share + 0.05);
}

/// For an edge and the third points on its two sides. Flat costs nothing, a slight bend much more, and folded flat or
/// without area most.
inline double costOfHinge(const std::array<Point, 4>& at) {
  const Vector edge = between(at[0], at[1]);
  const Vector one = normalized(cross(edge, between(at[0], at[2])));
  const Vector other = normalized(cross(between(at[0], at[3]), edge));
  const double bend = dot(one, one) * dot(other, other) == 0 ? 1 : lengthOf(one - other) / 2;
  const double fourthPower = (bend * bend) * (bend * bend);
  return std::sqrt(bend) + 0.5 * fourthPower * fourthPower;
}

/// The edge's points and the third points of two faces at it. Nothing if it is open.
inline std::optional<std::array<Index, 4>> hingeAt(const Adjacency& edges, const Edge& edge,
                                                   std::span<const Side> sides) {
  const Index one = edges.thirdPoint(edge, sides.front());
  const auto other = std::ranges::find_if(sides, [&](Side side) { return edges.thirdPoint(edge, side) != one; });
  return other == sides.end() ? std::nullopt
                              : std::optional(std::array{edge[0], edge[1], one, edges.thirdPoint(edge, *other)});
}

/// How much rougher one reading of the same triangles is than another, in units of what chance may do. The points must
/// be finite, and both readings safe to index.
double rougherBy(std::span<const Corners> one, std::span<const Corners> other, std::span<const Point> points);

}  // namespace neurosis::rules
