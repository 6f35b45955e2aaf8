// Valid models of any size, each of which drives one quantity to its extreme.
#pragma once

#include <cstdint>
#include <string>

#include "neurosis/model.hpp"

namespace neurosis::generator {

enum class Shape : std::uint8_t {
  Everything,
  Strip,
  Cloud,
  Stack,
  Fan,
  Book,
  Textures,
  Meshes,
  Coincident,
  Soup,
  Dense,
  Grid,
  Alternating,
  BackwardStrip,
  Closed,
  Halving,
  Collinear,
  Twisted,
  SameTextures,
  Sphere,
  Torus,
  Boxes,
};

inline constexpr std::size_t shapeCount = static_cast<std::size_t>(Shape::Boxes) + 1;

/// `size` is at least 1, and `describe` says what it counts.
Model shaped(Shape shape, std::int32_t size);
std::string describe(Shape shape, std::int32_t size);

/// About how many lines the model has.
std::size_t linesOf(Shape shape, std::int32_t size);

}  // namespace neurosis::generator
