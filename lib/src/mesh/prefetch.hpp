#pragma once

#include <span>

#include "neurosis/model.hpp"

namespace neurosis {

/// How many triangles ahead to ask for points.
inline constexpr std::size_t prefetchDistance = 16;

/// Where points are numbered at random, waiting for them would take longer than the arithmetic.
inline void prefetchPoints(std::span<const Point> points, const Corners& corners) {
  for (const std::int32_t point : corners) {
    __builtin_prefetch(points.data() + point);
  }
}

}  // namespace neurosis
