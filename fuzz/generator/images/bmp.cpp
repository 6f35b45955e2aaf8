#include <algorithm>

#include "generator/images/encoders.hpp"

namespace neurosis::generator {
namespace {

std::string runLengthBmpRow(std::string_view row, const Picture& picture) {
  const std::int64_t pixelsPerByte = 8 / picture.variant.depth;
  std::int64_t left = picture.width;
  std::string bytes;
  for (const PixelRun& run : pixelRunsOf(row, 1, 255 / pixelsPerByte)) {
    const std::int64_t pixels = std::min(left, std::ssize(run.bytes) * pixelsPerByte);
    left -= pixels;
    if (run.repeats) {
      bytes += littleEndian(1, {pixels, run.bytes[0]});
    } else {
      bytes.append(littleEndian(1, {0, pixels})).append(run.bytes).append(run.bytes.size() % 2, '\0');
    }
  }
  return bytes + littleEndian(1, {0, 0});
}

std::string bmpPixels(const Picture& picture) {
  std::string bytes;
  for (int y = 0; y < picture.height; ++y) {
    std::string row = pixelRow(picture, picture.width, y);
    bytes += picture.variant.runLength ? runLengthBmpRow(row, picture) : row.append((4 - row.size() % 4) % 4, '\0');
  }
  return picture.variant.runLength ? bytes + littleEndian(1, {0, 1}) : bytes;
}

std::string bmpInformation(const Picture& picture, std::int64_t pixelBytes) {
  const ImageVariant& variant = picture.variant;
  if (variant.headerBytes == 12) {
    return littleEndian(4, {12}) + littleEndian(2, {picture.width, picture.height, 1, variant.depth}) +
           paletteOf(variant, 3);
  }
  std::int64_t compression = variant.masks ? 3 : 0;
  if (variant.runLength) {
    compression = variant.depth == 8 ? 1 : 2;
  }
  // A count of 0 stands for a full palette.
  std::string bytes =
      littleEndian(4, {variant.headerBytes, picture.width, variant.topDown ? -picture.height : picture.height}) +
      littleEndian(2, {1, variant.depth}) +
      littleEndian(4, {compression, pixelBytes, 0, 0, variant.shortPalette ? paletteSize(variant) : 0, 0});
  if (variant.masks) {
    bytes += variant.depth == 16 ? littleEndian(4, {0xF800, 0x7E0, 0x1F})
                                 : littleEndian(4, {0xFF0000, 0xFF00, 0xFF, variant.alpha ? 0xFF000000 : 0});
  }
  bytes.resize(std::max<std::size_t>(bytes.size(), variant.headerBytes));
  return bytes + paletteOf(variant, 4);
}

}  // namespace

std::string encodeBmp(const Picture& picture) {
  constexpr std::int64_t fileHeaderBytes = 14;
  const std::string pixels = bmpPixels(picture);
  const std::string header =
      bmpInformation(picture, std::ssize(pixels)).append(picture.variant.comment ? 1500 : 0, 'c');
  const std::int64_t start = fileHeaderBytes + std::ssize(header);
  return "BM" + littleEndian(4, {start + std::ssize(pixels), 0, start}) + header + pixels;
}

}  // namespace neurosis::generator
