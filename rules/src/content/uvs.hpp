// Triangles as they lie on their texture.
#pragma once

#include "neurosis/geometry.hpp"

namespace neurosis::rules {

/// The tolerance on a texture whose coordinates stay within it.
inline double uvTolerance() {
  return toleranceFor({{0, 0, 0}, {1, 1, 0}});
}

/// Above 0 if the coordinates run counter-clockwise.
inline double uvTurn(const Uvs& uv) {
  const Point first{uv[0], uv[1], 0};
  return cross(between(first, {uv[2], uv[3], 0}), between(first, {uv[4], uv[5], 0})).z;
}

/// Whether the coordinates are more than a line that rounding has bent.
inline bool coversTexels(const Uvs& uv) {
  const TriangleShape shape = shapeOf(uv);
  return !shape.isDegenerate() && shape.doubleAreaSquared > uvTolerance() * uvTolerance() * shape.longestEdgeSquared;
}

}  // namespace neurosis::rules
