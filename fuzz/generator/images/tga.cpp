#include "generator/images/encoders.hpp"

namespace neurosis::generator {

std::string encodeTga(const Picture& picture) {
  const ImageVariant& variant = picture.variant;
  const bool hasPalette = variant.colour == Colour::Palette;
  const int type = std::array{2, 1, 3}[static_cast<std::size_t>(variant.colour)] + (variant.runLength ? 8 : 0);
  const std::string comment(variant.comment ? 255 : 0, 'c');
  std::string file = littleEndian(1, {std::ssize(comment), hasPalette ? 1 : 0, type}) +
                     littleEndian(2, {0, paletteSize(variant)}) + littleEndian(1, {hasPalette ? 24 : 0}) +
                     littleEndian(2, {0, 0, picture.width, picture.height}) +
                     littleEndian(1, {variant.depth, (variant.alpha ? 8 : 0) + (variant.topDown ? 32 : 0)}) + comment +
                     paletteOf(variant, 3);
  const int pixelBytes = variant.depth / 8;
  for (int y = 0; y < picture.height; ++y) {
    const std::string row = pixelRow(picture, picture.width, y);
    if (!variant.runLength) {
      file += row;
      continue;
    }
    for (const PixelRun& run : pixelRunsOf(row, pixelBytes, 128)) {
      file += littleEndian(1, {std::ssize(run.bytes) / pixelBytes - 1 + (run.repeats ? 128 : 0)});
      file += run.repeats ? run.bytes.substr(0, pixelBytes) : run.bytes;
    }
  }
  return file;
}

}  // namespace neurosis::generator
