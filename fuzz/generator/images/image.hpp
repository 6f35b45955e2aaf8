// Image files in the variants that real ones come in.
//
// They are written here, not by libpng and libjpeg, so that linking the mutator needs neither library.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "generator/choices.hpp"

namespace neurosis::generator {

enum class ImageType : std::uint8_t { Bmp, Tga, Png, Jpeg };

inline constexpr auto imageExtensions = std::to_array<std::string_view>({".bmp", ".tga", ".png", ".jpg"});

constexpr std::string_view extensionOf(ImageType type) {
  return imageExtensions[static_cast<std::size_t>(type)];
}

std::optional<ImageType> imageTypeOfName(std::string_view name);
/// By its signature, which a TGA lacks.
std::optional<ImageType> imageTypeOfBytes(std::string_view file);

enum class Colour : std::uint8_t { Full, Palette, Grey };

struct ImageVariant {
  std::string_view what;
  ImageType type;
  /// Bits for each pixel.
  int depth;
  Colour colour = Colour::Full;
  bool alpha = false;
  bool topDown = false;
  bool runLength = false;
  /// An 8-bit palette of only 16 colours.
  bool shortPalette = false;
  /// A BMP's channels are given by bit masks.
  bool masks = false;
  /// Of a BMP's information header, which tells its version.
  int headerBytes = 40;
  /// Spare bytes or a comment before the pixels.
  bool comment = false;
  /// Adam7 in a PNG, progressive in a JPEG.
  bool interlaced = false;
  /// A JPEG's colour has half the resolution.
  bool subsampled = false;
};

/// The commonest first. The first of each type is its plain one.
std::span<const ImageVariant> imageVariants();

enum class Pattern : std::uint8_t { Patches, Noise, White, Black, ColourKey };

inline constexpr auto patternNames = std::to_array<std::string_view>({"patchy", "noisy", "white", "black", "magenta"});

struct Picture {
  ImageVariant variant;
  int width;
  int height;
  /// A JPEG is always grey.
  Pattern pattern = Pattern::Patches;

  /// "a noisy 8-bit BMP of 3 x 5".
  std::string what() const;
  /// A valid file.
  std::string encode() const;
  /// About how large the pixels are once decoded.
  std::size_t bytes() const { return std::size_t{4} * width * height; }
};

/// Of any variant, with neither side longer than `longestSide`.
Picture anyPicture(Choices& choices, int longestSide);

/// 4 by 4 pixels of 24 bits.
std::string_view plainImage(ImageType type);

}  // namespace neurosis::generator
