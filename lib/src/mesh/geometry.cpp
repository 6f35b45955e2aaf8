#include "neurosis/geometry.hpp"

#include <vector>

namespace neurosis {

std::optional<Bounds> boundsOf(const Model& model) {
  std::optional<Bounds> bounds;
  for (const Point& point : model.points) {
    if (std::isnan(point[0]) || std::isnan(point[1]) || std::isnan(point[2])) {
      continue;
    }
    if (!bounds) {
      bounds = Bounds{point, point};
    }
    bounds->add(point);
  }
  return bounds;
}

std::size_t countMeshes(const Model& model) {
  // Most indices are small, and a table of those spares the sort.
  std::vector<char> seen(std::min<std::size_t>(model.triangles.size(), 1 << 16));
  std::vector<std::int32_t> others;
  for (const std::int32_t mesh : model.triangles.mesh) {
    if (static_cast<std::uint32_t>(mesh) < seen.size()) {
      seen[mesh] = 1;
    } else if (others.empty() || others.back() != mesh) {
      others.push_back(mesh);
    }
  }
  std::ranges::sort(others);
  return static_cast<std::size_t>(std::ranges::count(seen, 1) + (std::ranges::unique(others).begin() - others.begin()));
}

}  // namespace neurosis
