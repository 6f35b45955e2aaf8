#include "generator/images/image.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "generator/images/encoders.hpp"
#include "neurosis/text.hpp"

namespace neurosis::generator {
namespace {

constexpr ImageType bmp = ImageType::Bmp;
constexpr ImageType tga = ImageType::Tga;
constexpr ImageType png = ImageType::Png;
constexpr ImageType jpeg = ImageType::Jpeg;
constexpr Colour palette = Colour::Palette;
constexpr Colour grey = Colour::Grey;

constexpr auto allImageVariants = std::to_array<ImageVariant>({
    {.what = "24-bit BMP", .type = bmp, .depth = 24},
    {.what = "8-bit BMP", .type = bmp, .depth = 8, .colour = palette},
    {.what = "32-bit BMP", .type = bmp, .depth = 32},
    {.what = "top-down BMP", .type = bmp, .depth = 24, .topDown = true},
    {.what = "RLE8 BMP", .type = bmp, .depth = 8, .colour = palette, .runLength = true},
    {.what = "24-bit TGA", .type = tga, .depth = 24},
    {.what = "8-bit BMP with 16 colours", .type = bmp, .depth = 8, .colour = palette, .shortPalette = true},
    {.what = "RLE TGA with alpha", .type = tga, .depth = 32, .alpha = true, .runLength = true},
    {.what = "4-bit BMP", .type = bmp, .depth = 4, .colour = palette},
    {.what = "RGB PNG", .type = png, .depth = 24},
    {.what = "1-bit BMP", .type = bmp, .depth = 1, .colour = palette},
    {.what = "16-bit BMP", .type = bmp, .depth = 16},
    {.what = "JPEG", .type = jpeg, .depth = 24},
    {.what = "5-6-5 BMP", .type = bmp, .depth = 16, .masks = true},
    {.what = "version 5 BMP with alpha", .type = bmp, .depth = 32, .alpha = true, .masks = true, .headerBytes = 124},
    {.what = "RLE4 BMP", .type = bmp, .depth = 4, .colour = palette, .runLength = true},
    {.what = "grey TGA", .type = tga, .depth = 8, .colour = grey},
    {.what = "TGA with a palette", .type = tga, .depth = 8, .colour = palette, .shortPalette = true},
    {.what = "RGBA PNG", .type = png, .depth = 32, .alpha = true},
    {.what = "grey PNG", .type = png, .depth = 8, .colour = grey},
    {.what = "PNG with a palette", .type = png, .depth = 8, .colour = palette, .alpha = true},
    {.what = "grey JPEG", .type = jpeg, .depth = 8, .colour = grey},
    {.what = "top-down 8-bit BMP", .type = bmp, .depth = 8, .colour = palette, .topDown = true},
    {.what = "top-down 32-bit BMP", .type = bmp, .depth = 32, .topDown = true},
    {.what = "version 4 BMP without alpha", .type = bmp, .depth = 32, .masks = true, .headerBytes = 108},
    {.what = "version 5 8-bit BMP", .type = bmp, .depth = 8, .colour = palette, .headerBytes = 124},
    {.what = "OS/2 BMP", .type = bmp, .depth = 8, .colour = palette, .headerBytes = 12},
    {.what = "BMP with a gap before its pixels", .type = bmp, .depth = 24, .comment = true},
    {.what = "top-down TGA with a comment", .type = tga, .depth = 32, .alpha = true, .topDown = true, .comment = true},
    {.what = "RLE TGA", .type = tga, .depth = 24, .runLength = true},
    {.what = "16-bit TGA", .type = tga, .depth = 16},
    {.what = "RLE TGA with a palette", .type = tga, .depth = 8, .colour = palette, .runLength = true},
    {.what = "16-bit RGBA PNG", .type = png, .depth = 64, .alpha = true},
    {.what = "grey PNG with alpha", .type = png, .depth = 16, .colour = grey, .alpha = true},
    {.what = "1-bit PNG", .type = png, .depth = 1, .colour = grey},
    {.what = "4-bit PNG with a comment", .type = png, .depth = 4, .colour = palette, .comment = true},
    {.what = "interlaced PNG", .type = png, .depth = 24, .interlaced = true},
    {.what = "4:2:0 JPEG with a comment", .type = jpeg, .depth = 24, .comment = true, .subsampled = true},
    {.what = "progressive JPEG", .type = jpeg, .depth = 24, .interlaced = true},
    {.what = "CMYK JPEG", .type = jpeg, .depth = 32},
});

std::size_t pixelBytesOf(const ImageVariant& variant) {
  return static_cast<std::size_t>(std::max(1, variant.depth / 8));
}

}  // namespace

std::optional<ImageType> imageTypeOfName(std::string_view name) {
  const std::string extension = asciiLower(name.substr(std::min(name.rfind('.'), name.size())));
  const auto* found = std::ranges::find(imageExtensions, extension == ".jpeg" ? ".jpg" : extension);
  return found == imageExtensions.end() ? std::nullopt
                                        : std::optional(static_cast<ImageType>(found - imageExtensions.begin()));
}

std::optional<ImageType> imageTypeOfBytes(std::string_view file) {
  if (file.starts_with("BM")) {
    return bmp;
  }
  if (file.starts_with("\x89PNG")) {
    return png;
  }
  return file.starts_with("\xFF\xD8") ? std::optional(jpeg) : std::nullopt;
}

std::span<const ImageVariant> imageVariants() {
  return allImageVariants;
}

std::string Picture::what() const {
  const std::string_view look = variant.type == jpeg ? "flat" : patternNames[static_cast<std::size_t>(pattern)];
  return fmt::format("a {} {} of {} x {}", look, variant.what, width, height);
}

std::string Picture::encode() const {
  constexpr std::array encoders{encodeBmp, encodeTga, encodePng, encodeJpeg};
  return encoders[static_cast<std::size_t>(variant.type)](*this);
}

Picture anyPicture(Choices& choices, int longestSide) {
  const auto anySide = [&] {
    const int power = 1 << choices.below(std::bit_width(static_cast<unsigned>(longestSide)));
    return choices.oneIn(2) ? power : choices.between(1, std::min(2 * power, longestSide));
  };
  const ImageVariant& variant = allImageVariants[choices.favouringFirst(allImageVariants.size())];
  const int width = anySide();
  const int height = choices.oneIn(3) ? width : anySide();
  return {variant, width, height, static_cast<Pattern>(choices.favouringFirst(patternNames.size()))};
}

std::string_view plainImage(ImageType type) {
  const auto plain = [](ImageType of) {
    return Picture{*std::ranges::find(allImageVariants, of, &ImageVariant::type), 4, 4, Pattern::White}.encode();
  };
  static const std::array images{plain(bmp), plain(tga), plain(png), plain(jpeg)};
  return images[static_cast<std::size_t>(type)];
}

std::string littleEndian(std::size_t size, std::initializer_list<std::int64_t> values) {
  std::string bytes;
  for (const std::int64_t value : values) {
    for (std::size_t index = 0; index < size; ++index) {
      bytes += static_cast<char>(value >> (8 * index));
    }
  }
  return bytes;
}

std::string bigEndian(std::size_t size, std::initializer_list<std::int64_t> values) {
  std::string bytes;
  for (const std::int64_t value : values) {
    const std::string little = littleEndian(size, {value});
    bytes.append(little.rbegin(), little.rend());
  }
  return bytes;
}

std::string pixelRow(const Picture& picture, int width, int y) {
  std::string row((static_cast<std::size_t>(width) * picture.variant.depth + 7) / 8, '\0');
  const std::size_t pixelBytes = pixelBytesOf(picture.variant);
  Choices noise = Choices::fromSeed(y);
  for (std::size_t at = 0; at < row.size(); ++at) {
    const std::size_t x = at / pixelBytes;
    std::size_t value = 0xFF;
    if (picture.pattern == Pattern::Black || (picture.pattern == Pattern::ColourKey && at % pixelBytes == 1)) {
      value = 0;
    } else if (picture.pattern == Pattern::Noise || (picture.pattern == Pattern::Patches && (x / 4 + y) % 2 == 1)) {
      value = noise.bits();
    }
    row[at] = static_cast<char>(picture.variant.shortPalette ? value % 16 : value);
  }
  return row;
}

int paletteSize(const ImageVariant& variant) {
  if (variant.colour != palette) {
    return 0;
  }
  return variant.shortPalette ? 16 : 1 << variant.depth;
}

std::string paletteOf(const ImageVariant& variant, std::size_t entryBytes) {
  std::string bytes;
  for (std::int64_t entry = 0; entry < paletteSize(variant); ++entry) {
    bytes += littleEndian(entryBytes, {entry * 0x3B1D07 % 0x1000000});
  }
  return bytes;
}

std::vector<PixelRun> pixelRunsOf(std::string_view row, std::size_t pixelBytes, std::size_t longest) {
  std::vector<PixelRun> runs;
  while (!row.empty()) {
    const std::size_t most = std::min(longest, row.size() / pixelBytes);
    const auto repeatsAt = [&](std::size_t pixel) {
      return row.substr(pixel * pixelBytes, pixelBytes) == row.substr((pixel - 1) * pixelBytes, pixelBytes);
    };
    const bool repeats = most < 3 || repeatsAt(1) || repeatsAt(2);
    std::size_t count = 1;
    while (count < most && repeatsAt(count) == repeats) {
      ++count;
    }
    runs.push_back({row.substr(0, count * pixelBytes), repeats});
    row.remove_prefix(count * pixelBytes);
  }
  return runs;
}

}  // namespace neurosis::generator
