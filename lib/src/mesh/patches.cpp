#include "mesh/patches.hpp"

#include <limits>

#include "neurosis/geometry.hpp"

namespace neurosis {
namespace {

constexpr Index noIndex = std::numeric_limits<Index>::max();

/// Six times the volume of a closed surface, or zero where rounding could have decided its sign.
double signedVolume(const Model& model, std::span<const Index> triangles) {
  const Point& origin = model.points[model.triangles.corners[triangles[0]][0]];
  double volume = 0;
  double magnitude = 0;
  for (const Index triangle : triangles) {
    const auto [first, second, third] = model.triangles.corners[triangle];
    const Vector toFirst = between(origin, model.points[first]);
    const Vector normal =
        cross(between(model.points[first], model.points[second]), between(model.points[first], model.points[third]));
    volume += dot(toFirst, normal);
    magnitude += std::sqrt(dot(toFirst, toFirst) * dot(normal, normal));
  }
  return std::abs(volume) > 1e-12 * magnitude ? volume : 0;
}

}  // namespace

Patches::Patches(const Model& model, const Adjacency& edges, const Selection& degenerate)
    : model_(model), sets_(model.triangles.size()), open_(model.triangles.size()), twisted_(model.triangles.size()) {
  Selection contradicted(model.triangles.size());
  edges.forEachEdge([&](const Edge& /*edge*/, std::span<const Side> uses) {
    const Index first = uses.front().triangle();
    const Index second = uses.back().triangle();
    if (uses.size() != 2 || degenerate.contains(first) || degenerate.contains(second)) {
      for (const Side use : uses) {
        open_.add(use.triangle());
      }
    } else if (!sets_.join(first, second, uses[0].isBackward() == uses[1].isBackward())) {
      contradicted.add(first);
    }
  });
  contradicted.forEach([&](Index triangle) { twisted_.add(sets_.find(triangle).root); });
}

std::vector<Flip> Patches::flips() const {
  const auto count = static_cast<Index>(model_.triangles.size());
  // At each root: how many more triangles are wound as it is than against it, and the first that is against it.
  std::vector<std::int32_t> lead(count);
  Column<Index> firstOpposite(count);
  Selection mixed(count);
  for (Index triangle = 0; triangle < count; ++triangle) {
    const auto [root, isOpposite] = sets_.find(triangle);
    lead[root] += isOpposite ? -1 : 1;
    if (isOpposite && !mixed.contains(root)) {
      mixed.add(root);
      firstOpposite[root] = triangle;
    }
  }
  std::vector<Flip> flips;
  for (Index triangle = 0; triangle < count; ++triangle) {
    const auto [root, isOpposite] = sets_.find(triangle);
    if (twisted_.contains(root)) {
      if (triangle == root) {
        flips.push_back({root, root});
      }
    } else if (isOpposite == (lead[root] >= 0)) {
      flips.push_back({triangle, isOpposite ? root : firstOpposite[root]});
    }
  }
  return flips;
}

std::vector<std::vector<Index>> Patches::insideOut() const {
  const auto count = static_cast<Index>(model_.triangles.size());
  Selection ruledOut = twisted_;
  for (Index triangle = 0; triangle < count; ++triangle) {
    const auto [root, isOpposite] = sets_.find(triangle);
    if (isOpposite || open_.contains(triangle)) {
      ruledOut.add(root);
    }
  }
  std::vector<std::vector<Index>> closed;
  std::vector<Index> patchOf(count, noIndex);
  for (Index triangle = 0; triangle < count; ++triangle) {
    const Index root = sets_.find(triangle).root;
    if (root == triangle || ruledOut.contains(root)) {
      continue;
    }
    if (patchOf[root] == noIndex) {
      patchOf[root] = static_cast<Index>(closed.size());
      closed.push_back({root});
    }
    closed[patchOf[root]].push_back(triangle);
  }
  std::erase_if(closed,
                [&](const std::vector<Index>& patch) { return patch.size() <= 2 || signedVolume(model_, patch) >= 0; });
  std::ranges::sort(closed, {}, [](const std::vector<Index>& patch) { return patch.front(); });
  return closed;
}

}  // namespace neurosis
