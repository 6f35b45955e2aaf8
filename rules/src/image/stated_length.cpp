// Types that are not decoded, but whose header shows whether the file was cut.
#include <algorithm>

#include "image/formats.hpp"

namespace neurosis::image {
namespace {

constexpr std::size_t ddsHeaderSize = 128;
constexpr std::size_t dx10HeaderSize = 20;

/// The bytes for each block of 4 by 4 pixels; 0 for any other kind of pixel.
std::uint64_t ddsBlockSize(std::string_view code, std::uint32_t dxgiFormat) {
  const auto isBetween = [&](std::uint32_t first, std::uint32_t last) {
    return dxgiFormat >= first && dxgiFormat <= last;
  };
  // BC1 and BC4.
  if (code == "DXT1" || code == "ATI1" || code.starts_with("BC4") || isBetween(70, 72) || isBetween(79, 81)) {
    return 8;
  }
  const bool isOtherBlock =
      code.starts_with("DXT") || code == "ATI2" || code.starts_with("BC5") || isBetween(73, 84) || isBetween(94, 99);
  return isOtherBlock ? 16 : 0;
}

}  // namespace

std::uint64_t leastDdsLength(std::string_view bytes) {
  constexpr std::uint32_t hasMipmapCount = 0x20000;
  constexpr std::uint32_t hasCode = 4;
  if (bytes.size() < ddsHeaderSize) {
    return ddsHeaderSize;
  }
  const std::string_view code = (littleEndian(bytes, 80, 4) & hasCode) != 0 ? bytes.substr(84, 4) : "";
  std::uint64_t length = ddsHeaderSize + (code == "DX10" ? dx10HeaderSize : 0);
  if (bytes.size() < length) {
    return length;
  }
  const std::uint64_t blockSize = ddsBlockSize(code, code == "DX10" ? littleEndian(bytes, ddsHeaderSize, 4) : 0);
  const std::uint64_t bits = code.empty() ? littleEndian(bytes, 88, 1) : 0;
  const std::uint32_t levels = (littleEndian(bytes, 8, 4) & hasMipmapCount) != 0 ? littleEndian(bytes, 28, 4) : 1;
  // Three bytes of each side keep the sum within 64 bits.
  for (std::uint32_t level = 0; level < std::clamp(levels, 1U, 24U); ++level) {
    const std::uint64_t height = std::max(1U, littleEndian(bytes, 12, 3) >> level);
    const std::uint64_t width = std::max(1U, littleEndian(bytes, 16, 3) >> level);
    length += (width + 3) / 4 * ((height + 3) / 4) * blockSize + (width * bits + 7) / 8 * height;
  }
  return length;
}

std::uint64_t leastWebpLength(std::string_view bytes) {
  constexpr std::uint64_t riffHeaderSize = 8;
  return riffHeaderSize + (bytes.size() < riffHeaderSize ? 0 : littleEndian(bytes, 4, 4));
}

}  // namespace neurosis::image
