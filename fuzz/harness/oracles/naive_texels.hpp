// The quadratic twins of the options that look at what triangles show of their texture.
#pragma once

#include <set>
#include <vector>

#include "harness/oracles/naive_geometry.hpp"
#include "neurosis/image.hpp"

namespace neurosis::harness {

/// For triangles that overlap in one plane: whether their UVs differ by over 0.001 anywhere in the overlap.
bool showOtherTexels(const Model& model, Index later, Index earlier, const Limits& limits);

/// Those of one texture's triangles that have an edge on their island's border within the gutter of such an edge of an
/// earlier triangle on another island. `tolerance` is in UV units.
std::set<Index> nearEarlierIslands(const Model& model, const std::vector<Index>& triangles, const Image& image,
                                   long double gutter, long double tolerance, const Limits& limits);

}  // namespace neurosis::harness
