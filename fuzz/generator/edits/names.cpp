// Edits to texture names.
#include <fmt/format.h>

#include <algorithm>

#include "generator/edits/edit.hpp"
#include "generator/names.hpp"
#include "generator/values.hpp"
#include "neurosis/text.hpp"

namespace neurosis::generator {
namespace {

constexpr std::size_t familyPlacements = 3;

Edit setNameLength(std::size_t length) {
  return setName(fmt::format("a texture name of {} bytes", length), nameOfLength(length));
}

Edit setEveryName(std::int32_t textures, std::size_t length) {
  return both(replaceByShape(Shape::Textures, textures),
              editEveryLine(fmt::format("each name {} bytes long", length), Section::Textures,
                            [length](Line& line, std::int64_t /*position*/) {
                              line.text.insert(0, length - std::min(length, line.text.size()), 'a');
                            }));
}

}  // namespace

Edits nameEdits() {
  Edits edits;
  for (const std::string_view name : oddNames) {
    edits.push_back(setName("the texture name " + quote(name), std::string(name)));
  }
  // Loaders copy a name's parts to buffers of their own, and some parts grow as they are escaped or converted.
  constexpr auto parts = std::to_array<std::array<std::string_view, 3>>({
      {"", "a", "/a.bmp"},
      {"a.", "b", ""},
      {"", "a\\", "a.bmp"},
      {"", "../", "a.bmp"},
      {"", "\xC3\xA9", ".bmp"},
      {"", "a ", "a.bmp"},
      {"", "a", ""},
      {"a/", "a", ".bmp"},
      {"", "%", ".bmp"},
      {"", "\"", ""},
      {"", ".", ""},
  });
  std::ptrdiff_t place = 6;
  for (const std::size_t length : {54, 240, 24, 120, 1000}) {
    for (const auto& [before, part, after] : parts) {
      const std::string name = fmt::format("{}{}{}", before, repeated(part, length / part.size()), after);
      const std::string what = fmt::format("a texture name of {} bytes like {}", name.size(), quote(name, 8));
      edits.insert(edits.begin() + std::min(place, std::ssize(edits)), setName(what, name));
      place += 3;
    }
  }
  return edits;
}

Edits namePatternEdits() {
  Edits edits;
  constexpr auto twins = std::to_array<std::array<std::string_view, 2>>(
      {{"oak.bmp", "OAK.BMP"},
       {"oak.bmp", "oak.bmp.bmp"},
       {"a/oak.bmp", "b/oak.bmp"},
       {"oak.bmp", "oak.png"},
       {"a/oak.bmp", "a\\oak.bmp"},
       {"oak.bmp.bmp", "oak"},
       {"textures/of/the/first/level/and/more/oak1.bmp", "textures/of/the/first/level/and/more/oak2.bmp"}});
  for (const auto& names : twins) {
    edits.push_back(
        both(replaceByShape(Shape::Everything, 4),
             editEveryLine(fmt::format("the names {} and {}", quote(names[0]), quote(names[1])), Section::Textures,
                           [names](Line& line, std::int64_t position) { line.text = names[position % 2]; })));
  }
  // Every order of two marks, with and without words around them.
  std::ptrdiff_t place = 0;
  for (const std::string_view pattern : {"old{}new{}oak", "oak{}{}", "{}{}oak"}) {
    for (const char first : std::string_view(".\\/ ")) {
      for (const char second : std::string_view("\\/. ")) {
        const std::string name = fmt::format(fmt::runtime(pattern), first, second);
        edits.insert(edits.begin() + std::min(place, std::ssize(edits)),
                     setName("the texture name " + quote(name), name));
        place += 2;
      }
    }
  }
  return edits;
}

Edit familyOfNames(std::string_view word) {
  const auto make = [word = std::string(word)](Input& input, Choices& choices) {
    const std::string base = plainName(0);
    std::vector<std::string> names{base};
    for (std::size_t placement = 0; placement < familyPlacements; ++placement) {
      names.push_back(nameWithWord(base, word, placement, choices));
    }
    for (const char* number : {"1", "3", "00", "02"}) {
      names.push_back(nameWithWord(base, word + number, 0, choices));
    }
    Model model = shaped(Shape::Everything, static_cast<std::int32_t>(names.size()));
    model.textures = std::move(names);
    std::ranges::fill(model.triangles.mesh, 0);
    input.text = writeBriefly(model);
    input.setImage(base, Picture{imageVariants()[0], 8, 8}.encode());
  };
  return {"names with " + quote(word), make, 0, true};
}

Edits conventionEdits() {
  // A model holds one word in several placements. A name that a loader refuses hides the others, so the commonest
  // placements then come alone, each beside the name that it was made from.
  constexpr auto rounds = std::to_array<std::array<std::size_t, 2>>({{familyPlacements, 7}, {2, 3}, {0, 1}, {1, 2}});
  Edits edits;
  std::ranges::transform(conventionalWords(), std::back_inserter(edits), familyOfNames);
  for (const std::array<std::size_t, 2>& round : rounds) {
    for (const std::string_view word : conventionalWords()) {
      const auto make = [word, first = round[0], last = round[1]](Choices& choices) {
        Model model = shaped(Shape::Everything, 4);
        for (std::size_t placement = first; placement < last; ++placement) {
          model.textures[placement % 4] = nameWithWord(plainName(last - first == 1 ? 3 : 0), word, placement, choices);
        }
        return writeBriefly(model);
      };
      edits.push_back(replaceText("names with " + quote(word), make));
      if (round == rounds[1]) {
        edits.push_back(both(edits.back(), anyImagesEdit(32)));
        edits.back().onlyImages = true;
      }
    }
  }
  return edits;
}

Edits nameLengthEdits() {
  Edits edits{setNameLength(300), setNameLength(5000), setEveryName(4, 250), setEveryName(60, 30),
              setNameLength(70000)};
  for (const std::int32_t length : sizesAroundLimits()) {
    edits.push_back(setNameLength(static_cast<std::size_t>(length)));
  }
  // A folder or an extension is often added after the length was checked.
  for (const std::int32_t limit : std::span(usualLimits).first(11)) {
    edits.push_back(setNameLength(static_cast<std::size_t>(limit - 2)));
    edits.push_back(
        setName(fmt::format("a name of {} bytes without extension", limit - 3), std::string(limit - 3, 'a')));
  }
  edits.push_back(setEveryName(300, 250));
  for (const std::size_t length : {8192, 32768, 65536, 1 << 20}) {
    edits.push_back(setNameLength(length));
  }
  return edits;
}

}  // namespace neurosis::generator
