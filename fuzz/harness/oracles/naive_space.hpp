#pragma once

#include "harness/oracles/naive_mesh.hpp"

namespace neurosis::harness {

/// 1/100,000 of the longest side of the box around the used points.
long double naiveTolerance(const Model& model);

/// As `countNaively`, for the rules that compare places in space or on a texture. `sameTexture` is the option of
/// z-fighting; uv-overlap has no gutter.
std::map<std::string_view, CountRange> countInSpaceNaively(const Model& model, long double tolerance, bool sameTexture);

}  // namespace neurosis::harness
