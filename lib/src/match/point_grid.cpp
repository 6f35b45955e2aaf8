#include "match/point_grid.hpp"

#include "match/keys.hpp"

namespace neurosis::matcher {
namespace {

/// A bucket holds no more, so that a cluster far denser than the rest cannot make the search quadratic.
constexpr std::size_t mostPerBucket = 48;

}  // namespace

double medianEdgeOf(const Model& model) {
  constexpr std::size_t draws = 63;
  std::vector<double> lengths;
  for (std::size_t draw = 0; draw < draws && !model.triangles.empty(); ++draw) {
    const Corners& corners = model.triangles.corners[drawnBelow(model.triangles.size(), draw)];
    const double length = lengthOf(between(model.points[corners[draw % 3]], model.points[corners[(draw + 1) % 3]]));
    if (length > 0) {
      lengths.push_back(length);
    }
  }
  if (lengths.empty()) {
    return boundsOf(model).value_or(Bounds{}).longestSide();
  }
  const auto middle = lengths.begin() + std::ssize(lengths) / 2;
  std::ranges::nth_element(lengths, middle);
  return *middle;
}

Reach reachUnder(const Motion& motion, double medianEdge) {
  const double edge = medianEdge * motion.scale();
  // Files have six decimals. Both versions were rounded, and so were the points that the motion was taken from.
  const double rounding = 4e-6 * (1 + motion.scale());
  const double loose = 0.05 * edge;
  return {std::min(loose, 2e-4 * edge + rounding), loose};
}

PointGrid::PointGrid(std::span<const Point> points, std::span<const Index> held, double radius)
    : points_(points),
      cellSize_(std::max(6 * radius, double{std::numeric_limits<float>::min()})),
      first_(2 * held.size() + 1, unpaired),
      next_(points.size()) {
  for (const Index point : held) {
    Index& first = first_[bucketOf(cellOf(vectorOf(points[point])))];
    Index other = first;
    for (std::size_t seen = 1; other != unpaired && points[other] != points[point] && seen < mostPerBucket; ++seen) {
      other = next_[other];
    }
    if (other == unpaired) {
      next_[point] = first;
      first = point;
    }
  }
}

PointGrid::Cell PointGrid::cellOf(const Vector& place) const {
  const auto along = [&](double value) {
    constexpr double limit = 1e18;
    return static_cast<std::int64_t>(std::clamp(std::floor(value / cellSize_ + 0.5), -limit, limit));
  };
  return {along(place.x), along(place.y), along(place.z)};
}

std::size_t PointGrid::bucketOf(const Cell& cell) const {
  Key key = 0;
  for (const std::int64_t step : cell) {
    key = mixed(key, static_cast<std::uint64_t>(step));
  }
  return (key >> 32) * first_.size() >> 32;
}

Index PointGrid::nearest(const Vector& place, double within) const {
  Index found = unpaired;
  double least = within;
  const auto search = [&](const Cell& cell) {
    for (Index point = first_[bucketOf(cell)]; point != unpaired; point = next_[point]) {
      if (const double distance = distanceBetween(place, points_[point]); distance <= least) {
        least = distance;
        found = point;
      }
    }
  };
  const Cell home = cellOf(place);
  search(home);
  const double radius = std::min(least, cellSize_ / 2);
  const Cell low = cellOf(place - Vector{radius, radius, radius});
  const Cell high = cellOf(place + Vector{radius, radius, radius});
  for (unsigned corner = 0; corner < 8 && low != high; ++corner) {
    Cell cell = low;
    bool isNew = true;
    for (std::size_t axis = 0; axis < cell.size(); ++axis) {
      if ((corner >> axis & 1) != 0) {
        isNew = isNew && low[axis] != high[axis];
        cell[axis] = high[axis];
      }
    }
    if (isNew && cell != home) {
      search(cell);
    }
  }
  return found;
}

}  // namespace neurosis::matcher
