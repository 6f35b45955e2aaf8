#include "edit/specks.hpp"

#include <map>

#include "neurosis/sided_sets.hpp"

namespace neurosis::rules {
namespace {

struct GroupedOutliers {
  std::vector<std::vector<Index>> groups;
  /// The rest is only the base of a spike, as the short side of a blade of grass is.
  bool isRestOnlyBase;
};

GroupedOutliers groupOutliers(Context& context, std::span<const Index> outliers) {
  const Column<Index>& places = context.mesh().places();
  Selection isOutlier(places.size());
  for (const Index point : outliers) {
    isOutlier.add(point);
  }
  SidedSets sets(places.size());
  Selection isBase(places.size());
  for (const Corners& corners : context.model.triangles.corners) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const Index one = corners[corner];
      const Index other = corners[(corner + 1) % 3];
      if (isOutlier.contains(one) && isOutlier.contains(other)) {
        sets.join(places[one], places[other]);
      } else if (isOutlier.contains(one) || isOutlier.contains(other)) {
        isBase.add(places[isOutlier.contains(one) ? other : one]);
      }
    }
  }
  std::size_t basePlaces = 0;
  std::size_t otherPlaces = 0;
  for (Index point = 0; point < places.size(); ++point) {
    if (places[point] == point && !isOutlier.contains(point)) {
      ++(isBase.contains(point) ? basePlaces : otherPlaces);
    }
  }
  std::map<Index, std::vector<Index>> byRoot;
  for (const Index point : outliers) {
    byRoot[sets.find(places[point]).root].push_back(point);
  }
  // A cone's base may have a point in its middle. A box's corner is joined to at most 6 of the other 7.
  GroupedOutliers grouped{{}, otherPlaces <= (basePlaces > 6 ? 1U : 0U)};
  for (auto& [root, group] : byRoot) {
    grouped.groups.push_back(std::move(group));
  }
  return grouped;
}

/// It has three places or more, and is not small beside its distance from the rest.
bool isStructure(Context& context, std::span<const Index> group, const Bounds& rest) {
  Bounds own = Bounds::none();
  std::size_t places = 0;
  double distance = 0;
  for (const Index point : group) {
    own.add(context.model.points[point]);
    places += context.mesh().places()[point] == point ? 1 : 0;
    distance = std::max(distance, overshootOf(context.model.points[point], rest).distance);
  }
  return places >= 3 && own.longestSide() > std::max(distance / 10, 2 * rest.longestSide());
}

}  // namespace

Selection Specks::points(std::size_t count) const {
  Selection all(count);
  for (const std::vector<Index>& group : groups) {
    for (const Index point : group) {
      all.add(point);
    }
  }
  return all;
}

Specks specksOf(Context& context) {
  double factor = *context.settings.option(findRule("stray-point").value(), "factor");
  const Outliers outliers = outliersOf(context.model.points, factor, context.jobs);
  Specks specks{outliers.rest};
  if (outliers.points.empty()) {
    return specks;
  }
  GroupedOutliers grouped = groupOutliers(context, outliers.points);
  for (const std::vector<Index>& group : grouped.groups) {
    if (isStructure(context, group, outliers.rest)) {
      std::ranges::for_each(group, [&](Index point) { specks.rest.add(context.model.points[point]); });
    }
  }
  factor *= grouped.isRestOnlyBase ? 50 : 1;
  const auto isFar = [&](Index point) {
    return overshootOf(context.model.points[point], specks.rest).distance > factor * specks.rest.longestSide();
  };
  for (std::vector<Index>& group : grouped.groups) {
    if (std::ranges::any_of(group, isFar)) {
      specks.groups.push_back(std::move(group));
    }
  }
  return specks;
}

}  // namespace neurosis::rules
