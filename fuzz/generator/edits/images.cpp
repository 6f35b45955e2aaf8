// Edits that give a model unusual or damaged images.
#include <fmt/format.h>

#include <algorithm>

#include "generator/edits/edit.hpp"
#include "generator/images/damage.hpp"
#include "generator/images/image.hpp"
#include "neurosis/lines.hpp"

namespace neurosis::generator {
namespace {

/// A loader reads about this many bytes of pixels in the time that it takes for a line.
constexpr std::size_t pixelBytesPerLine = 400;

/// The first texture gets it, since nearly every model uses that one.
Edit setFirstImage(std::string what, std::function<std::optional<std::string>()> make, std::string_view extension) {
  return {std::move(what),
          [make = std::move(make), extension](Input& input, Choices& /*choices*/) {
            Draft draft = Draft::of(input.text);
            if (!draft.lines[Section::Textures].empty()) {
              std::optional<std::string> file = make();
              const std::string name = fmt::format("image{}", extension);
              draft.lines[Section::Textures].front().text = name;
              input.setImage(name, std::move(file));
              input.text = draft.text();
            }
          },
          0, false, true};
}

Edit setPicture(const Picture& picture) {
  Edit edit = setFirstImage(picture.what(), [picture] { return picture.encode(); }, extensionOf(picture.variant.type));
  edit.lines = picture.bytes() / pixelBytesPerLine;
  return edit;
}

Edit setDamagedPicture(const Picture& picture, std::string_view how, std::function<void(std::string&)> damage) {
  const auto make = [picture, damage = std::move(damage)] {
    std::string file = picture.encode();
    damage(file);
    return file;
  };
  return setFirstImage(fmt::format("{}, {}", picture.what(), how), make, extensionOf(picture.variant.type));
}

/// Each texture gets a picture of its own from `choose`.
Edit setEveryPicture(std::string what, std::function<Picture(Choices&)> choose) {
  return {std::move(what), [choose = std::move(choose)](Input& input, Choices& choices) {
            constexpr std::size_t mostImages = 300;
            Draft draft = Draft::of(input.text);
            std::vector<Line>& names = draft.lines[Section::Textures];
            for (std::size_t index = 0; index < std::min(names.size(), mostImages); ++index) {
              const Picture picture = choose(choices);
              // The name keeps its meaning, since a normal map or a strip of frames may need a certain image.
              std::string& name = names[index].text;
              name = name.substr(0, name.rfind('.')).append(extensionOf(picture.variant.type));
              if (const std::optional<std::string> path = imagePathOf(lineAt(name, 0))) {
                input.setImage(*path, picture.encode());
              }
            }
            input.text = draft.text();
          }};
}

/// For atlases, arrays and caches, which must hold all of a model's images at once.
Edit setManyPictures(std::int32_t count, int side, bool mixedSizes) {
  const auto choose = [=](Choices& choices) {
    const int width = mixedSizes ? choices.between(1, side) : side;
    return Picture{imageVariants()[0], width, mixedSizes ? choices.between(1, side) : side, Pattern::White};
  };
  Edit edit = both(replaceByShape(Shape::Everything, count),
                   setEveryPicture(fmt::format("images of {0}{1} x {1}", mixedSizes ? "up to " : "", side), choose));
  edit.onlyImages = true;
  edit.lines += count * (10 + Picture{{}, side, side}.bytes() / pixelBytesPerLine);
  return edit;
}

const ImageVariant& variantNamed(std::string_view what) {
  return *std::ranges::find(imageVariants(), what, &ImageVariant::what);
}

/// The ways to damage one picture, the most telling first.
Edits damageTo(const Picture& picture) {
  const std::string file = picture.encode();
  const std::vector<HeaderField> fields = headerFieldsOf(file);
  std::vector<Edits> ways(3);
  for (const std::size_t size : {file.size() - 9, std::size_t{20}, file.size() - 1, std::size_t{54}, file.size() / 2,
                                 std::size_t{2}, file.size() - 2, std::size_t{14}, std::size_t{30}}) {
    ways[0].push_back(setDamagedPicture(picture, fmt::format("cut to {} bytes", size),
                                        [size](std::string& bytes) { bytes.resize(size); }));
  }
  // Their product wraps 16 or 32 bits, by itself or times 3 or 4, or is far more than the file holds.
  for (const std::int64_t side : {65536, 32768, 256, 46341, 65535, 37838, 16384, 0, -4}) {
    ways[1].push_back(setDamagedPicture(picture, fmt::format("said to be {0} x {0}", side), [=](std::string& bytes) {
      setHeaderValue(bytes, fields[0], side);
      setHeaderValue(bytes, fields[1], side);
    }));
  }
  for (const std::string_view pixels :
       std::span(harmfulPixels).first(picture.variant.runLength ? harmfulPixels.size() : 1)) {
    ways[2].push_back(setDamagedPicture(picture, "with its pixels overwritten",
                                        [pixels](std::string& bytes) { overwritePixels(bytes, 0, pixels); }));
  }
  for (const HeaderField& field : fields) {
    Edits& way = ways.emplace_back();
    for (const std::int64_t value : wrongValuesFor(file, field)) {
      way.push_back(setDamagedPicture(picture, fmt::format("with its {} set to {}", field.name, value),
                                      [=](std::string& bytes) { setHeaderValue(bytes, field, value); }));
    }
  }
  return inTurns(ways);
}

}  // namespace

Edit anyImagesEdit(int longestSide) {
  return setEveryPicture("images of several kinds", [=](Choices& choices) { return anyPicture(choices, longestSide); });
}

Edit setEveryImage(std::string_view variant, Pattern pattern) {
  const Picture picture{variantNamed(variant), 8, 8, pattern};
  Edit edit = setEveryPicture("each image " + picture.what(), [picture](Choices& /*choices*/) { return picture; });
  edit.onlyImages = true;
  return edit;
}

Edits imageEdits() {
  const ImageVariant& plain = imageVariants()[0];
  std::vector<Edits> ways(4);
  // Odd sides need padding, and a mipmap chain reaches 1 on one side before the other.
  for (const auto& [width, height] : std::to_array<std::array<int, 2>>({{13, 7}, {16, 16}, {1, 1}, {2, 32}})) {
    for (const ImageVariant& variant : imageVariants()) {
      ways[0].push_back(setPicture({variant, width, height}));
    }
  }
  for (const auto& [width, height] : std::to_array<std::array<int, 2>>(
           {{1, 1},     {64, 4},    {4, 64},    {3, 3},     {1, 16},      {16, 1},      {256, 256},  {5, 4},
            {100, 60},  {2, 2},     {64, 64},   {300, 2},   {2, 300},     {1024, 1},    {4096, 2},   {512, 512},
            {1, 4096},  {257, 255}, {6, 6},     {128, 128}, {2049, 3},    {8192, 1},    {16384, 1},  {33, 31},
            {1, 32768}, {65536, 1}, {70000, 1}, {1, 70000}, {1024, 1024}, {1025, 1000}, {2048, 2048}})) {
    ways[1].push_back(setPicture({plain, width, height}));
  }
  for (const Pattern pattern : {Pattern::Black, Pattern::ColourKey, Pattern::Noise, Pattern::White}) {
    for (const char* variant : {"24-bit BMP", "32-bit BMP", "RLE8 BMP", "RLE TGA with alpha"}) {
      ways[2].push_back(setPicture({variantNamed(variant), pattern == Pattern::White ? 300 : 32, 32, pattern}));
    }
  }
  ways[3].push_back(setFirstImage("a missing image", [] { return std::nullopt; }, ".bmp"));
  ways[3].push_back(setFirstImage("an empty image file", [] { return ""; }, ".bmp"));
  for (const auto& [count, side] : std::to_array<std::array<int, 2>>(
           {{4, 32}, {8, 64}, {16, 128}, {4, 512}, {30, 16}, {8, 256}, {64, 64}, {17, 256}, {250, 32}})) {
    ways[3].push_back(setManyPictures(count, side, true));
    ways[3].push_back(setManyPictures(count, side, false));
  }
  for (const auto& [type, extension] : {std::pair(ImageType::Png, ".bmp"),
                                        {ImageType::Bmp, ".tga"},
                                        {ImageType::Bmp, ".png"},
                                        {ImageType::Jpeg, ".png"},
                                        {ImageType::Bmp, ""},
                                        {ImageType::Bmp, ".dds"}}) {
    ways[3].push_back(setFirstImage(
        fmt::format("a {} file named with '{}'", extensionOf(type), extension),
        [file = plainImage(type)] { return std::string(file); }, extension));
  }
  return inTurns(ways);
}

Edits damagedImageEdits() {
  // A decoder's paths differ most between these. The later ones get only the most telling damage.
  constexpr auto depths = std::to_array<std::pair<std::string_view, std::size_t>>({{"24-bit BMP", 170},
                                                                                   {"8-bit BMP with 16 colours", 110},
                                                                                   {"RLE8 BMP", 90},
                                                                                   {"RLE TGA with alpha", 70},
                                                                                   {"24-bit TGA", 40},
                                                                                   {"TGA with a palette", 40},
                                                                                   {"5-6-5 BMP", 40},
                                                                                   {"32-bit BMP", 30},
                                                                                   {"RLE4 BMP", 30},
                                                                                   {"4-bit BMP", 30},
                                                                                   {"PNG with a palette", 30},
                                                                                   {"JPEG", 25}});
  std::vector<std::pair<double, Edit>> turns;
  for (const auto& [variant, count] : depths) {
    Edits edits = damageTo({variantNamed(variant), 8, 8});
    for (std::size_t rank = 0; rank < std::min(count, edits.size()); ++rank) {
      turns.emplace_back(static_cast<double>(rank) / static_cast<double>(count), std::move(edits[rank]));
    }
  }
  return byTurn(std::move(turns));
}

}  // namespace neurosis::generator
