#include "edit/outliers.hpp"

#include "check.hpp"
#include "neurosis/parallel.hpp"

namespace neurosis::rules {
namespace {

/// The median of each coordinate, which a minority cannot pull away.
Point medianPlace(std::span<const Point> points, std::span<const Index> some) {
  Point centre{};
  std::vector<float> values(some.size());
  const auto middle = values.begin() + std::ssize(values) / 2;
  for (std::size_t axis = 0; axis < centre.size(); ++axis) {
    std::ranges::transform(some, values.begin(), [&](Index point) { return points[point][axis]; });
    std::ranges::nth_element(values, middle);
    centre[axis] = *middle;
  }
  return centre;
}

/// Takes the candidates into `rest`, the nearest to `centre` first: `least` of them in any case, then each that is near
/// enough. The others are the outliers.
Outliers growOutward(std::span<const Point> points, std::span<const Index> candidates, const Point& centre, Bounds rest,
                     std::size_t least, double factor) {
  std::vector<std::pair<double, Index>> byDistance;
  byDistance.reserve(candidates.size());
  for (const Index point : candidates) {
    byDistance.emplace_back(overshootOf(points[point], {centre, centre}).distance, point);
  }
  std::ranges::sort(byDistance);
  Outliers outliers{rest};
  for (std::size_t at = 0; at < byDistance.size(); ++at) {
    const Point& place = points[byDistance[at].second];
    const double size = outliers.rest.longestSide();
    if (at < least || size == 0 || overshootOf(place, outliers.rest).distance <= factor * size) {
      outliers.rest.add(place);
    } else {
      outliers.points.push_back(byDistance[at].second);
    }
  }
  std::ranges::sort(outliers.points);
  return outliers;
}

Outliers outliersAmong(std::span<const Point> points, std::span<const Index> some, double factor) {
  return growOutward(points, some, medianPlace(points, some), Bounds::none(), some.size() / 2 + 1, factor);
}

/// Evenly spread positions below `count`.
std::vector<Index> spreadBelow(std::size_t count, std::size_t most) {
  std::vector<Index> spread(std::min(count, most));
  for (std::size_t at = 0; at < spread.size(); ++at) {
    spread[at] = static_cast<Index>(at * count / spread.size());
  }
  return spread;
}

}  // namespace

Overshoot overshootOf(const Point& point, const Bounds& box) {
  Overshoot most;
  for (std::size_t axis = 0; axis < point.size(); ++axis) {
    const double distance = std::max(double{box.min[axis]} - point[axis], double{point[axis]} - box.max[axis]);
    most = distance > most.distance ? Overshoot{distance, axis} : most;
  }
  return most;
}

Outliers outliersOf(std::span<const Point> points, double factor, unsigned jobs) {
  if (points.empty()) {
    return {};
  }
  constexpr std::size_t sampleSize = 31;
  const std::vector<Index> sample = spreadBelow(points.size(), sampleSize);
  Outliers ofSample = outliersAmong(points, sample, factor);
  if (sample.size() == points.size()) {
    return ofSample;
  }
  Bounds near = ofSample.rest;
  for (std::size_t axis = 0; axis < near.min.size(); ++axis) {
    near.min[axis] = asFloat(near.min[axis] - factor * ofSample.rest.longestSide());
    near.max[axis] = asFloat(near.max[axis] + factor * ofSample.rest.longestSide());
  }
  const Selection beyond = Selection::where(jobs, points.size(), [near, point = points.data()](std::size_t index) {
    const auto isBeyond = [&](std::size_t axis) {
      return static_cast<int>(point[index][axis] < near.min[axis]) |
             static_cast<int>(point[index][axis] > near.max[axis]);
    };
    return (isBeyond(0) | isBeyond(1) | isBeyond(2)) != 0;
  });
  std::vector<Index> candidates;
  beyond.forEach([&](Index point) { candidates.push_back(point); });
  if (candidates.empty()) {
    return {ofSample.rest};
  }
  if (2 * candidates.size() >= points.size()) {
    return outliersAmong(points, spreadBelow(points.size(), points.size()), factor);
  }
  Bounds rest = Bounds::none();
  for (std::size_t point = 0; point < points.size(); ++point) {
    if (!beyond.contains(point)) {
      rest.add(points[point]);
    }
  }
  return growOutward(points, candidates, medianPlace(points, sample), rest, 0, factor);
}

}  // namespace neurosis::rules
