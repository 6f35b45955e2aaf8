#pragma once

#include <span>
#include <vector>

#include "neurosis/geometry.hpp"

namespace neurosis::rules {

/// How far a point lies outside a box, along the axis where that is most.
struct Overshoot {
  double distance = 0;
  std::size_t axis = 0;
};

Overshoot overshootOf(const Point& point, const Bounds& box);

struct Outliers {
  /// The box around the other points, which are the majority.
  Bounds rest = Bounds::none();
  /// In rising order.
  std::vector<Index> points{};
};

/// The points that are more than `factor` times the size of the rest away from it. Without any, `rest` is only that of
/// a sample, and the cost is one quick pass.
Outliers outliersOf(std::span<const Point> points, double factor, unsigned jobs);

}  // namespace neurosis::rules
