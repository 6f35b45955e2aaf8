#include "content/pairs.hpp"

namespace neurosis::rules {
namespace {

constexpr std::array zFightingOptions{
    Option{"sameTexture", Option::Type::Boolean, 0,
           "Also report triangles of one texture, where their coordinates differ by over 0.001"},
};

std::string_view textureNameOf(const Model& model, Index triangle) {
  const std::int32_t texture = model.triangles.texture[triangle];
  return texture == noTexture ? std::string_view() : model.textures[texture];
}

/// Whether the two show different parts of their texture anywhere that they overlap.
bool uvsDiffer(const Triangles& triangles, const Shape& a, const Shape& b) {
  const auto uvAt = [&](const Shape& shape, const Vector& place) {
    const auto [first, second, third] = weightsAt(shape, place);
    const Uvs& uv = triangles.uvs[shape.index];
    return std::pair(first * uv[0] + second * uv[2] + third * uv[4], first * uv[1] + second * uv[3] + third * uv[5]);
  };
  return std::ranges::any_of(coveredPart(a, b), [&](const Vector& place) {
    const auto [u, v] = uvAt(a, place);
    const auto [otherU, otherV] = uvAt(b, place);
    return std::max(std::abs(u - otherU), std::abs(v - otherV)) > 0.001;
  });
}

void describeZFighting(const Model& model, const Pair& pair, Diagnostic& finding) {
  const std::string_view later = textureNameOf(model, pair.later);
  const std::string_view earlier = textureNameOf(model, pair.earlier);
  const auto named = [](std::string_view name) { return name.empty() ? "no texture" : quoteName(name); };
  finding.message =
      fmt::format("triangle {} overlaps triangle {} in the same plane, so {} can flicker", pair.later, pair.earlier,
                  later == earlier ? fmt::format("two parts of {}", named(later))
                                   : fmt::format("{} and {}", named(later), named(earlier)));
  finding.help = "lift the one that should show a little off the other, or cut the hidden part away";
}

void checkZFighting(Context& context, Findings& findings) {
  const Model& model = context.model;
  const Column<std::int32_t>& textures = model.triangles.texture;
  const bool sameTexture = *context.option("sameTexture") != 0;
  const auto mayDiffer = [texture = textures.data()](std::size_t triangle) { return texture[triangle] != texture[0]; };
  if (model.textures.empty() || (!sameTexture && Selection::where(context.jobs, textures.size(), mayDiffer).empty())) {
    return;
  }
  const double tolerance = context.mesh().tolerance();
  const auto flickers = [&, tolerance](const Shape& a, const Shape& b) {
    if (!overlapsInPlane(a, b, tolerance)) {
      return false;
    }
    const std::string_view name = textureNameOf(model, a.index);
    return name != textureNameOf(model, b.index) || (sameTexture && !name.empty() && uvsDiffer(model.triangles, a, b));
  };
  const Selection unpaired = unpairedTriangles(context);
  const std::span<const std::int32_t> groups = sameTexture ? std::span<const std::int32_t>() : textures;
  const SpatialIndex index({model.points, model.triangles.corners, Contact::Overlap, tolerance, groups, &unpaired},
                           context.jobs);
  reportPairs(context, findings, index.findPairs(flickers),
              [&](const Pair& pair, Diagnostic& finding) { describeZFighting(model, pair, finding); });
}

}  // namespace

extern constexpr Rule zFighting{
    .name = "z-fighting",
    .scope = Rule::Scope::WholeMesh,
    .level = Level::Warning,
    .summary = "A triangle overlaps an earlier one in the same plane",
    .explanation =
        "The two face the same way and have different textures, so rounding decides which shows, and the overlap "
        "flickers as the camera moves. Overlaps within one texture mostly show the same colour, and are reported "
        "only with \"sameTexture\". The tolerance, both for the plane and for the overlap, is that of "
        "self-intersection, and so is the limit of the search. Duplicates and triangles without area are left out.",
    .options = zFightingOptions,
    .bad = {R"(0.5
2 6 2
crate.png
banner.png
0 0 0 0
1 8 0 0
2 0 8 0
3 1 1 0
4 3 1 0
5 1 3 0
0 0 0 0 1 2 0 0 1 0 0 1
1 1 0 3 4 5 0 0 1 0 0 1
)"},
    .good = {R"(0.5
2 6 2
crate.png
banner.png
0 0 0 0
1 8 0 0
2 0 8 0
3 1 1 0.01
4 3 1 0.01
5 1 3 0.01
0 0 0 0 1 2 0 0 1 0 0 1
1 1 0 3 4 5 0 0 1 0 0 1
)"},
    .check = checkZFighting,
};

}  // namespace neurosis::rules
