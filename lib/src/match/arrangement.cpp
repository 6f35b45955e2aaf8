// Pairs two clouds of points by cutting both in two at the same rank, again and again, as a k-d tree does.
#include <algorithm>
#include <span>

#include "neurosis/matching.hpp"

namespace neurosis::matcher {
namespace {

struct NumberedPlace {
  std::array<double, 3> at;
  Index point;
};

std::vector<NumberedPlace> numberedPlacesOf(const Motion& motion, const Model& model) {
  std::vector<NumberedPlace> places;
  places.reserve(model.points.size());
  for (const Point& point : model.points) {
    const Vector at = motion.of(point);
    places.push_back({{at.x, at.y, at.z}, static_cast<Index>(places.size())});
  }
  return places;
}

/// Sorts both along one axis, and returns the rank at which to cut them.
std::size_t sortForCut(std::span<NumberedPlace> before, std::span<NumberedPlace> after) {
  const auto sortAlong = [&](std::size_t axis) {
    for (const std::span<NumberedPlace> places : {before, after}) {
      std::ranges::sort(places, {}, [&](const NumberedPlace& place) { return std::pair(place.at[axis], place.point); });
    }
  };
  // The cut goes where both have a wide gap, which few points can have crossed. It stays off the ends to bound the
  // depth.
  const std::size_t margin = std::max<std::size_t>(before.size() / 8, 1);
  double widest = 0;
  std::size_t cutAxis = 0;
  std::size_t cut = before.size() / 2;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    sortAlong(axis);
    for (std::size_t rank = margin; rank + margin <= before.size(); ++rank) {
      const double gap =
          (before[rank].at[axis] - before[rank - 1].at[axis]) * (after[rank].at[axis] - after[rank - 1].at[axis]);
      if (gap > widest) {
        widest = gap;
        cutAxis = axis;
        cut = rank;
      }
    }
  }
  sortAlong(cutAxis);
  return cut;
}

}  // namespace
}  // namespace neurosis::matcher

namespace neurosis {

Pairing pairByArrangement(const Motion& motion, const Model& before, const Model& after) {
  Pairing pairing(before.points.size(), after.points.size());
  if (before.points.empty() || before.points.size() != after.points.size()) {
    return pairing;
  }
  std::vector from = matcher::numberedPlacesOf(motion, before);
  std::vector to = matcher::numberedPlacesOf({}, after);
  std::vector parts{std::pair(std::span(from), std::span(to))};
  while (!parts.empty()) {
    const auto [old, now] = parts.back();
    parts.pop_back();
    if (old.size() == 1) {
      pairing.join(old.front().point, now.front().point);
    } else {
      const std::size_t cut = matcher::sortForCut(old, now);
      parts.emplace_back(old.first(cut), now.first(cut));
      parts.emplace_back(old.subspan(cut), now.subspan(cut));
    }
  }
  return pairing;
}

}  // namespace neurosis
