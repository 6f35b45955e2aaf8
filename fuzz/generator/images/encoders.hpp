// One function for each image type, and what they share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "generator/images/image.hpp"

namespace neurosis::generator {

std::string encodeBmp(const Picture& picture);
std::string encodeTga(const Picture& picture);
std::string encodePng(const Picture& picture);
std::string encodeJpeg(const Picture& picture);

/// Makes the checksum of each whole chunk right, so that a decoder goes on to what the chunk holds.
void sealPngChunks(std::string& file);

/// The low `size` bytes of each value, lowest or highest first.
std::string littleEndian(std::size_t size, std::initializer_list<std::int64_t> values);
std::string bigEndian(std::size_t size, std::initializer_list<std::int64_t> values);

/// The pixels of row `y`, without padding.
std::string pixelRow(const Picture& picture, int width, int y);

/// 0 without a palette.
int paletteSize(const ImageVariant& variant);
std::string paletteOf(const ImageVariant& variant, std::size_t entryBytes);

/// Pixels that are all the same, or else to be stored as they are.
struct PixelRun {
  std::string_view bytes;
  bool repeats;
};

/// Cuts a row into runs of at most `longest` pixels. One that does not repeat has three or more.
std::vector<PixelRun> pixelRunsOf(std::string_view row, std::size_t pixelBytes, std::size_t longest);

}  // namespace neurosis::generator
