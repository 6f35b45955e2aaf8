#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace neurosis {

enum class ImageType : std::uint8_t { Other, Bmp, Png, Jpeg, Tga };

/// Ways to store an image that are legal, but that simple loaders do not read.
struct ImageVariants {
  bool cmyk = false;
  bool progressive = false;
  bool arithmetic = false;
  /// For each channel of a PNG, or for each pixel of a BMP or TGA.
  bool sixteenBit = false;
  bool interlaced = false;
  bool runLength = false;
  bool topDown = false;
};

struct Image {
  ImageType type = ImageType::Other;
  /// 0 where unknown.
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  /// The image itself is not at hand. That holds too for one that a partial or sparse checkout lacks.
  bool isLfsPointer = false;
  /// Empty if nothing is wrong. Otherwise it goes on from the file's name: "is cut short".
  std::string problem{};
  /// What to do about the problem, where there is more to say than to restore the file.
  std::string help{};
  ImageVariants variants{};
};

/// The type that a file's extension promises.
ImageType imageTypeOf(std::string_view fileName);

/// Whether the extension is that of any kind of picture, those that are not decoded included.
bool hasImageExtension(std::string_view fileName);

/// Reads all of a BMP, PNG, JPEG or TGA. Only a progressive JPEG needs memory for all its pixels: up to 512 MiB, and
/// threads take turns for one that needs over 64 MiB. An image that is too large to check has that as its problem.
/// Other known types are held to their signature, and a DDS or WebP to its length.
Image examineImage(std::string_view fileName, std::string_view bytes);

}  // namespace neurosis
