#include <map>

#include "content/pairs.hpp"

namespace neurosis::rules {
namespace {

constexpr std::array zFightingOptions{
    Option{"sameTexture", Option::Type::Boolean, 0,
           "Also report triangles of one texture, where their coordinates differ by over 0.001"},
};

/// Without "." and with one kind of slash.
std::string plainNameOf(std::string_view name) {
  std::string plain;
  for (const std::string_view part : split(name, "/\\")) {
    plain += part == "." ? "" : std::string(part) + '/';
  }
  return plain;
}

/// For each triangle, the first texture that names its file: "a.png" and "./a.png" are one. Empty if none is repeated.
Column<std::int32_t> imagesOfTriangles(Context& context) {
  std::map<std::string, std::int32_t> firstWith;
  std::vector<std::int32_t> firsts;
  for (Index texture = 0; texture < context.model.textures.size(); ++texture) {
    const TextureFile& file = context.textureFile(texture);
    const bool isKnown = !file.place.path.empty() && !file.isAmbiguous;
    const std::string key = isKnown ? '\0' + file.place.path : plainNameOf(context.model.textures[texture]);
    firsts.push_back(firstWith.try_emplace(key, texture).first->second);
  }
  Column<std::int32_t> images;
  if (firstWith.size() < firsts.size()) {
    images = context.model.triangles.texture;
    for (std::int32_t& image : images) {
      image = image == noTexture ? noTexture : firsts[image];
    }
  }
  return images;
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

void describeZFighting(const Model& model, const Pair& pair, bool isOneImage, Diagnostic& finding) {
  const std::string_view later = textureNameOf(model, pair.later).value_or("");
  const std::string_view earlier = textureNameOf(model, pair.earlier).value_or("");
  const auto named = [](std::string_view name) { return name.empty() ? "no texture" : quoteName(name); };
  finding.message =
      fmt::format("triangle {} overlaps triangle {} in the same plane, so {} can flicker", pair.later, pair.earlier,
                  isOneImage ? fmt::format("two parts of {}", named(later))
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
  const Selection unpaired = unpairedTriangles(context);
  const auto search = [&](std::span<const std::int32_t> images) {
    const std::span<const std::int32_t> groups = sameTexture ? std::span<const std::int32_t>() : images;
    const SpatialIndex index({model.points, model.triangles.corners, Contact::Overlap, tolerance, groups, &unpaired},
                             context.jobs);
    return index.findPairs([&, tolerance](const Shape& a, const Shape& b) {
      return overlapsInPlane(a, b, tolerance) &&
             (images[a.index] != images[b.index] || (images[a.index] != noTexture && uvsDiffer(model.triangles, a, b)));
    });
  };
  Pairs pairs = search(textures);
  // Most models have no overlap, and then need no file looked up.
  const Column<std::int32_t> merged = pairs == Pairs{} ? Column<std::int32_t>() : imagesOfTriangles(context);
  if (!merged.empty()) {
    pairs = search(merged);
  }
  const Column<std::int32_t>& images = merged.empty() ? textures : merged;
  reportPairs(context, findings, pairs, [&](const Pair& pair, Diagnostic& finding) {
    describeZFighting(model, pair, images[pair.later] == images[pair.earlier], finding);
  });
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
