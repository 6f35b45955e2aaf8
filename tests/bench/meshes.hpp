// The shapes that the benchmarks time.
#pragma once

#include <cstddef>

#include "neurosis/model.hpp"

namespace neurosis::bench {

/// A closed, bumpy ring of about so many triangles, numbered row by row.
Model torus(std::size_t triangles, float radius = 30, int textures = 1);
/// A closed mesh with uneven numbers of triangles at its points, in the order that repeated splitting leaves.
Model irregular(std::size_t triangles);
Model shuffled(const Model& model);

/// Each triangle with points of its own, as an STL file has them.
Model unwelded(const Model& model);
/// A level square of tiles with four textures.
Model terrain(std::size_t triangles);
/// Turned boxes of very different sizes, with four textures. Some are pushed into each other.
Model rubble(std::size_t triangles);

Model fan(std::size_t triangles, int textures = 1);
Model oneEdge(std::size_t triangles, int textures = 1);
Model copies(std::size_t triangles);
/// Long, thin triangles side by side on a slant, so that all their boxes overlap. They have four textures.
Model needles(std::size_t triangles);
/// Triangles in exactly one place, each with its own points, in four textures.
Model pile(std::size_t triangles);

}  // namespace neurosis::bench
