#include <algorithm>
#include <cmath>

#include "generator/names.hpp"
#include "generator/traits/traits.hpp"
#include "generator/values.hpp"

namespace neurosis::generator {
namespace {

/// Gives each triangle one of `groups` numbers: in blocks, in turn, at random, falling, or all but one the same.
void dealGroups(Column<std::int32_t>& column, std::size_t groups, Choices& choices) {
  const std::size_t how = choices.below(5);
  const std::size_t count = column.size();
  for (std::size_t index = 0; index < count; ++index) {
    const std::size_t block = index * groups / count;
    const std::array ways{block, index % groups, choices.below(groups), groups - 1 - block,
                          index + 1 == count ? groups - 1 : 0};
    column[index] = static_cast<std::int32_t>(ways[how]);
  }
}

std::size_t anyGroupCount(Choices& choices) {
  return static_cast<std::size_t>(choices.magnitude(2, choices.oneIn(3) ? 70 : 10));
}

void dealTextures(Model& model, Choices& choices) {
  for (const std::size_t count = anyGroupCount(choices); model.textures.size() < count;) {
    model.textures.push_back(plainName(model.textures.size()));
  }
  dealGroups(model.triangles.texture, model.textures.size(), choices);
}

void dealMeshes(Model& model, Choices& choices) {
  dealGroups(model.triangles.mesh, anyGroupCount(choices), choices);
}

void dealTexturesAndMeshes(Model& model, Choices& choices) {
  dealTextures(model, choices);
  dealMeshes(model, choices);
}

void spreadMeshes(Model& model, Choices& choices) {
  dealMeshes(model, choices);
  const auto first = static_cast<std::int32_t>(choices.magnitude(1, 70000));
  const auto step = static_cast<std::int32_t>(choices.magnitude(1, 300));
  for (std::int32_t& mesh : model.triangles.mesh) {
    mesh = first + step * mesh;
  }
}

void leaveSomeUntextured(Model& model, Choices& choices) {
  const std::int32_t bareMesh = model.triangles.mesh[choices.position(model.triangles.size())];
  const bool byMesh = choices.oneIn(2);
  for (std::size_t index = 0; index < model.triangles.size(); ++index) {
    if (byMesh ? model.triangles.mesh[index] == bareMesh : choices.oneIn(3)) {
      model.triangles.texture[index] = noTexture;
    }
  }
}

void nameByConvention(Model& model, Choices& choices) {
  const bool oneStem = choices.oneIn(2);
  for (std::size_t index = oneStem && model.textures.size() > 1 ? 1 : 0; index < model.textures.size(); ++index) {
    model.textures[index] = conventionalName(oneStem ? model.textures[0] : model.textures[index], choices);
  }
}

void nameAsSeries(Model& model, Choices& choices) {
  dealTextures(model, choices);
  model.textures[1] = nameWithWord(model.textures[0], choices.pick(conventionalWords()), 2, choices);
  for (std::size_t index = 2; index < model.textures.size(); ++index) {
    model.textures[index] = siblingName(model.textures[index - 1], choices);
  }
}

void repeatNames(Model& model, Choices& choices) {
  dealTextures(model, choices);
  for (std::size_t index = 1; index < model.textures.size(); ++index) {
    model.textures[index] = model.textures[choices.position(index + 1)];
  }
}

void putInFolders(Model& model, Choices& choices) {
  constexpr auto parts = std::to_array<std::string_view>({"art/", "../", "art\\", "./", "..\\", "/", "old.art/"});
  for (std::string& name : model.textures) {
    name.insert(0, static_cast<std::size_t>(choices.magnitude(1, 140)) - 1, 'a');
    for (auto left = static_cast<int>(choices.magnitude(1, 20)); left > 0; --left) {
      name.insert(0, parts[choices.favouringFirst(parts.size())]);
    }
  }
}

/// Sets each texture coordinate to `move(value)`.
template <typename Move>
void moveUvs(Model& model, const Move& move) {
  for (Uvs& uvs : model.triangles.uvs) {
    for (float& value : uvs) {
      value = static_cast<float>(std::clamp<double>(move(double{value}), -1e38, 1e38));
    }
  }
}

void tileUvs(Model& model, Choices& choices) {
  const double times = choices.magnitude(1, 1e5);
  const double shift = choices.pick(std::array{0.0, -0.5, -1.0, 1.0});
  moveUvs(model, [&](double value) { return (value + shift) * times; });
}

/// A loader that splits points at seams then makes three vertices of each triangle.
void giveCornersOwnUvs(Model& model, Choices& choices) {
  moveUvs(model, [&](double /*value*/) { return choices.between(0, 1000) / 1000.0; });
}

void putUvsAtBorders(Model& model, Choices& choices) {
  const double reach = choices.magnitude(1e-9, 0.1);
  moveUvs(model, [&](double value) { return std::round(value) + reach * choices.between(-1, 1); });
}

void shrinkUvs(Model& model, Choices& choices) {
  const double factor = choices.magnitude(1e-7, 0.01);
  const double start = choices.pick(std::array{0.0, 0.5, 1.0});
  moveUvs(model, [&](double value) { return start + value * factor; });
}

void probeUvs(Model& model, Choices& choices) {
  const double bound = choices.magnitude(2, 1e10);
  const std::size_t rarity = choices.between(1, 8);
  moveUvs(model, [&](double value) { return choices.oneIn(rarity) ? std::fmod(probingReal(choices), bound) : value; });
}

constexpr auto allSurfaceTraits = std::to_array<Trait>({
    {"a seam at every corner", giveCornersOwnUvs},
    {"several textures and meshes", dealTexturesAndMeshes},
    {"texture coordinates of all sizes", probeUvs},
    {"several meshes", dealMeshes},
    {"partly untextured", leaveSomeUntextured},
    {"texture coordinates at the image's borders", putUvsAtBorders},
    {"names with a meaning", nameByConvention},
    {"tiled", tileUvs},
    {"textures in a numbered series", nameAsSeries},
    {"several textures", dealTextures},
    {"textures in folders", putInFolders},
    {"textures listed twice", repeatNames},
    {"meshes with gaps in their numbers", spreadMeshes},
    {"texture coordinates close together", shrinkUvs},
});

}  // namespace

std::span<const Trait> surfaceTraits() {
  return allSurfaceTraits;
}

}  // namespace neurosis::generator
