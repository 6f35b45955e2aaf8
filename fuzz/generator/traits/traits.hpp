// The ways in which real models differ from a plain shape. Each keeps a model valid, so that any can be combined.
#pragma once

#include <span>
#include <string_view>

#include "generator/choices.hpp"
#include "neurosis/model.hpp"

namespace neurosis::generator {

struct Trait {
  std::string_view what;
  /// Needs a valid model with a triangle. It may give it up to three times as many records.
  void (*give)(Model&, Choices&);
};

/// Where the points lie: what decides the work of grids, trees, welding and quantisation.
std::span<const Trait> placementTraits();
/// How the triangles are joined and ordered.
std::span<const Trait> connectionTraits();
/// Textures, meshes and texture coordinates. The first gives each corner its own UVs.
std::span<const Trait> surfaceTraits();

}  // namespace neurosis::generator
