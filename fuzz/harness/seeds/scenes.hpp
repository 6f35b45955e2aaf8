// Models in which triangles touch, nearly touch, overlap and cross.
#pragma once

#include "harness/target.hpp"
#include "neurosis/model.hpp"

namespace neurosis::harness {

/// No coordinate of a scene is further than this from 0.
inline constexpr float sceneReach = 32;

/// Sheets, fans, books, boxes, needles and piles on a lattice, with some points moved by about the tolerance. A few
/// choices give many triangles, but never much over `triangles`. Coordinates are multiples of 1/16,384, so sums of them
/// below 1,024 are exact.
Model crowdedScene(Choices& choices, std::size_t triangles);

/// Copies of a scene that do not meet, each with textures of its own. Their triangles take turns. At most 512.
Model repeatedScene(const Model& scene, int copies);

}  // namespace neurosis::harness
