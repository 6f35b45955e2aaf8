#include "edit/roughness.hpp"

#include "edit/outliers.hpp"

namespace neurosis::rules {
namespace {

/// The sum of the costs. An open edge costs as a sharp hinge does, a triangle that repeats a point as three of the
/// worst edges, and a duplicate as the average triangle.
double roughnessOf(std::span<const Corners> triangles, std::span<const Point> points, double size) {
  const Adjacency edges(triangles, points.size(), 1);
  double sum = 8.0 * static_cast<double>(std::ranges::count_if(triangles, repeatsPoint));
  edges.forEachEdge([&](const Edge& edge, std::span<const Side> sides) {
    const std::optional<std::array<Index, 4>> at = hingeAt(edges, edge, sides);
    sum += costOfEdge(points[edge[0]], points[edge[1]], size);
    sum += at ? costOfHinge({points[(*at)[0]], points[(*at)[1]], points[(*at)[2]], points[(*at)[3]]}) : 1;
  });
  return sum * static_cast<double>(triangles.size()) /
         static_cast<double>(triangles.size() - edges.duplicates().size());
}

}  // namespace

double rougherBy(std::span<const Corners> one, std::span<const Corners> other, std::span<const Point> points) {
  const auto firstDifferent = static_cast<std::size_t>(std::ranges::mismatch(one, other).in1 - one.begin());
  if (firstDifferent == one.size()) {
    return 0;
  }
  // In a large model, the triangles around the first that differs stand for all.
  constexpr std::size_t reach = 4096;
  const std::size_t first = std::max(firstDifferent, reach) - reach;
  one = one.subspan(first, std::min(2 * reach, one.size() - first));
  other = other.subspan(first, one.size());
  double edges = 0;
  for (std::size_t triangle = 0; triangle < one.size(); ++triangle) {
    edges += one[triangle] == other[triangle] ? 0 : 3;
  }
  const double size = outliersOf(points, 2, 1).rest.longestSide();
  return (roughnessOf(one, points, size) - roughnessOf(other, points, size)) / std::sqrt(edges);
}

}  // namespace neurosis::rules
