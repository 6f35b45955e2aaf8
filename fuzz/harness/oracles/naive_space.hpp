#pragma once

#include "harness/oracles/naive_mesh.hpp"
#include "neurosis/settings.hpp"
#include "neurosis/textures.hpp"

namespace neurosis::harness {

/// 1/100,000 of the longest side of the box around the used points, or 1/2,000,000 of their largest coordinate.
long double naiveTolerance(const Model& model);

/// As `countNaively`, for the rules that compare places in space or on a texture, with the options in `settings`.
std::map<std::string_view, CountRange> countInSpaceNaively(const Model& model, long double tolerance,
                                                           const Settings& settings, Textures& textures);

}  // namespace neurosis::harness
