// Models that combine things as real ones do: a shape with several traits.
#include <fmt/format.h>

#include "generator/edits/edit.hpp"
#include "generator/traits/traits.hpp"
#include "neurosis/reader.hpp"

namespace neurosis::generator {
namespace {

std::vector<Trait> everyTrait() {
  std::vector<Trait> traits;
  for (const std::span<const Trait> family : {placementTraits(), connectionTraits(), surfaceTraits()}) {
    traits.insert(traits.end(), family.begin(), family.end());
  }
  return traits;
}

Edit shapeWithTraits(Shape shape, std::int32_t size, const std::vector<Trait>& traits) {
  std::string what = describe(shape, size);
  for (const Trait& trait : traits) {
    what += fmt::format("; {}", trait.what);
  }
  const auto make = [=](Input& input, Choices& choices) {
    Model model = shaped(shape, size);
    for (const Trait& trait : traits) {
      trait.give(model, choices);
    }
    input.text = writeBriefly(model);
  };
  return {what, make, linesOf(shape, size) * 3 / 2, true};
}

Shape anySurfaceShape(Choices& choices) {
  constexpr std::array surfaces{Shape::Sphere, Shape::Grid, Shape::Boxes, Shape::Torus, Shape::Soup, Shape::Strip};
  return choices.oneIn(4) ? static_cast<Shape>(choices.below(shapeCount)) : choices.pick(surfaces);
}

Edit anyTraitsOn(Shape shape, std::int32_t size, Choices& choices) {
  std::vector<Trait> traits;
  // Each family is often left out, since a trait that a loader refuses would hide the others.
  for (const auto family :
       {connectionTraits(), placementTraits(), surfaceTraits(), surfaceTraits(), placementTraits()}) {
    if (choices.below(5) >= traits.size() + 1) {
      traits.push_back(choices.pick(family));
    }
  }
  return shapeWithTraits(shape, size, traits);
}

}  // namespace

Edit anyComposedModel(std::size_t lines, Choices& choices) {
  const Shape shape = anySurfaceShape(choices);
  const auto size = static_cast<std::int32_t>(lines * 2 / 3 / linesOf(shape, 1));
  const Edit model = anyTraitsOn(shape, std::max(1, size), choices);
  return choices.oneIn(5) ? both(model, anyImagesEdit(32)) : model;
}

Edit anyTraitEdit(Choices& choices) {
  static const std::vector<Trait> traits = everyTrait();
  const Trait trait = choices.pick(traits);
  return editText(std::string(trait.what), [trait](std::string_view text, Choices& details) {
    Document document = read(text, {.limitPerRule = 0});
    if (!document.errors.empty() || document.model.triangles.empty()) {
      return std::string(text);
    }
    trait.give(document.model, details);
    return writeBriefly(document.model);
  });
}

Edits traitEdits() {
  Edits edits;
  for (const auto& [shape, size] : std::to_array<std::pair<Shape, std::int32_t>>({{Shape::Sphere, 80},
                                                                                  {Shape::Soup, 40},
                                                                                  {Shape::Grid, 700},
                                                                                  {Shape::Boxes, 12},
                                                                                  {Shape::Fan, 70},
                                                                                  {Shape::Grid, 50},
                                                                                  {Shape::Sphere, 3000}})) {
    for (const Trait& trait : everyTrait()) {
      edits.push_back(shapeWithTraits(shape, size, {trait}));
    }
  }
  return edits;
}

Edits translucentEdits() {
  Edits edits;
  for (const auto& [variant, pattern] :
       std::to_array<std::pair<std::string_view, Pattern>>({{"RLE TGA with alpha", Pattern::Noise},
                                                            {"32-bit BMP", Pattern::Noise},
                                                            {"RGBA PNG", Pattern::Noise},
                                                            {"24-bit BMP", Pattern::ColourKey},
                                                            {"RLE TGA with alpha", Pattern::Black},
                                                            {"version 5 BMP with alpha", Pattern::Black}})) {
    for (const Trait& trait : surfaceTraits()) {
      edits.push_back(both(shapeWithTraits(Shape::Boxes, 24, {trait}), setEveryImage(variant, pattern)));
      edits.back().onlyImages = true;
    }
  }
  return edits;
}

Edits composedEdits() {
  Edits edits;
  Choices choices = Choices::fromSeed(0);
  for (int count = 0; count < 700; ++count) {
    const double lines = count % 7 == 6 ? choices.magnitude(300, 6000) : choices.magnitude(12, 200);
    edits.push_back(anyComposedModel(static_cast<std::size_t>(lines), choices));
  }
  return edits;
}

Edits largeTraitEdits() {
  // The first has more corners with UVs of their own than 16 bits count, though it has few points.
  Edits edits{shapeWithTraits(Shape::Grid, 23000, {surfaceTraits().front()})};
  for (const Trait& trait : everyTrait()) {
    edits.push_back(shapeWithTraits(Shape::Grid, 12000, {trait}));
  }
  return edits;
}

}  // namespace neurosis::generator
