#include "mesh/patches.hpp"

#include <limits>
#include <unordered_map>

#include "neurosis/geometry.hpp"

namespace neurosis {
namespace {

constexpr Index noIndex = std::numeric_limits<Index>::max();

/// Six times the volume of a closed patch, were all of it wound as most is. Zero where rounding could have decided
/// its sign.
double signedVolume(const Model& model, std::span<const Index> triangles, SidedSets& sets) {
  const Point& origin = model.points[model.triangles.corners[triangles[0]][0]];
  double volume = 0;
  double magnitude = 0;
  double lead = 0;
  for (const Index triangle : triangles) {
    const auto [first, second, third] = model.triangles.corners[triangle];
    const Vector toFirst = between(origin, model.points[first]);
    const Vector normal =
        cross(between(model.points[first], model.points[second]), between(model.points[first], model.points[third]));
    const double side = sets.find(triangle).isOpposite ? -1 : 1;
    lead += side;
    volume += side * dot(toFirst, normal);
    magnitude += std::sqrt(dot(toFirst, toFirst) * dot(normal, normal));
  }
  return std::abs(volume) > 1e-12 * magnitude ? std::copysign(1.0, lead) * volume : 0;
}

}  // namespace

Patches::Patches(const Model& model, const Adjacency& edges, const Selection& degenerate)
    : model_(model),
      sets_(model.triangles.size()),
      unjoined_(model.triangles.size()),
      open_(model.triangles.size()),
      twisted_(model.triangles.size()) {
  Selection contradicted(model.triangles.size());
  edges.forEachEdge([&](const Edge& /*edge*/, std::span<const Side> uses) {
    const Index first = uses.front().triangle();
    const Index second = uses.back().triangle();
    if (uses.size() != 2 || degenerate.contains(first) || degenerate.contains(second)) {
      for (const Side use : uses) {
        unjoined_.add(use.triangle());
      }
      if (uses.size() == 1) {
        open_.add(first);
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
  std::unordered_map<Index, std::shared_ptr<std::vector<Index>>> undecided;
  for (Index triangle = 0; triangle < count; ++triangle) {
    const auto [root, isOpposite] = sets_.find(triangle);
    std::shared_ptr<std::vector<Index>> patch;
    if (twisted_.contains(root) || lead[root] == 0) {
      patch = triangle == root ? undecided[root] = std::make_shared<std::vector<Index>>() : undecided[root];
      patch->push_back(triangle);
    }
    if (twisted_.contains(root)) {
      if (triangle == root) {
        flips.push_back({root, root, std::move(patch)});
      }
    } else if (isOpposite == (lead[root] >= 0)) {
      flips.push_back({triangle, isOpposite ? root : firstOpposite[root], std::move(patch)});
    }
  }
  return flips;
}

std::vector<Shell> Patches::shells() const {
  const auto count = static_cast<Index>(model_.triangles.size());
  Selection ruledOut = twisted_;
  open_.forEach([&](Index triangle) { ruledOut.add(sets_.find(triangle).root); });
  std::vector<Shell> shells;
  std::vector<Index> shellOf(count, noIndex);
  for (Index triangle = 0; triangle < count; ++triangle) {
    const auto [root, isOpposite] = sets_.find(triangle);
    if (root == triangle || ruledOut.contains(root)) {
      continue;
    }
    if (shellOf[root] == noIndex) {
      shellOf[root] = static_cast<Index>(shells.size());
      shells.push_back({{root}, 0, !unjoined_.contains(root)});
    }
    Shell& shell = shells[shellOf[root]];
    shell.triangles.push_back(triangle);
    shell.isSound = shell.isSound && !isOpposite && !unjoined_.contains(triangle);
  }
  for (Shell& shell : shells) {
    shell.volume = shell.triangles.size() > 2 ? signedVolume(model_, shell.triangles, sets_) : 0;
  }
  std::erase_if(shells, [](const Shell& shell) { return shell.volume == 0; });
  return shells;
}

}  // namespace neurosis
