// Packaged readers fill in what a cut TGA lacks, so the header and the pixels' extent are checked here.
#include <optional>

#include "image/formats.hpp"

namespace neurosis::image {
namespace {

constexpr std::size_t tgaHeaderSize = 18;
constexpr std::size_t tgaFooterSize = 26;
constexpr std::size_t tgaExtensionSize = 495;

/// Where the compressed pixels end, which is beyond the data if it is cut. Nothing if they overrun the picture.
std::optional<std::uint64_t> endOfPackets(std::string_view data, std::size_t at, std::uint64_t pixels,
                                          std::size_t pixelSize) {
  while (pixels > 0 && at < data.size()) {
    const std::uint32_t packet = littleEndian(data, at, 1);
    const std::size_t count = (packet & 0x7F) + 1;
    if (count > pixels) {
      return std::nullopt;
    }
    at += 1 + ((packet & 0x80) != 0 ? 1 : count) * pixelSize;
    pixels -= count;
  }
  return pixels > 0 ? at + 1 : at;
}

bool isColourDepth(std::uint32_t bits) {
  return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

/// The footer of TGA 2.0, or nothing.
std::string_view tgaFooter(std::string_view bytes) {
  using namespace std::string_view_literals;
  const bool isThere = bytes.size() >= tgaHeaderSize + tgaFooterSize && bytes.ends_with("TRUEVISION-XFILE.\0"sv);
  return isThere ? bytes.substr(bytes.size() - tgaFooterSize) : "";
}

/// `pixelsEnd` is 0 where it is unknown, as is the result.
std::uint64_t expectedTgaLength(std::string_view bytes, std::uint64_t pixelsEnd) {
  const std::string_view footer = tgaFooter(bytes);
  const std::uint64_t extension = footer.empty() ? 0 : littleEndian(footer, 0, 4);
  if (extension > 0) {
    // The extension area starts with its own size. Where the footer points at that, no byte before it has moved.
    const bool isInPlace = extension + 2 <= bytes.size() && littleEndian(bytes, extension, 2) == tgaExtensionSize;
    return isInPlace ? bytes.size() : extension + tgaExtensionSize + tgaFooterSize;
  }
  return pixelsEnd > 0 ? pixelsEnd + footer.size() : 0;
}

}  // namespace

Examination examineTga(std::string_view bytes) {
  if (bytes.size() < tgaHeaderSize) {
    return failed(cutShort);
  }
  const std::uint32_t hasPalette = littleEndian(bytes, 1, 1);
  const std::uint32_t kind = littleEndian(bytes, 2, 1) & ~8U;
  const bool isCompressed = (littleEndian(bytes, 2, 1) & 8U) != 0;
  const std::uint32_t paletteBits = littleEndian(bytes, 7, 1);
  const std::uint32_t width = littleEndian(bytes, 12, 2);
  const std::uint32_t height = littleEndian(bytes, 14, 2);
  const std::uint32_t bits = littleEndian(bytes, 16, 1);
  const bool isTopDown = (littleEndian(bytes, 17, 1) & 0x20U) != 0;

  const bool isNarrow = bits == 8 || bits == 16;
  const bool isIndexed = kind == 1 && hasPalette == 1 && isNarrow && isColourDepth(paletteBits);
  const bool isKnown = isIndexed || (kind == 2 && isColourDepth(bits)) || (kind == 3 && isNarrow);
  if (hasPalette > 1 || !isKnown || width == 0 || height == 0) {
    return failed("does not start as a TGA image does");
  }
  const std::size_t paletteSize = std::size_t{hasPalette} * littleEndian(bytes, 5, 2) * ((paletteBits + 7) / 8);
  const std::size_t start = tgaHeaderSize + littleEndian(bytes, 0, 1) + paletteSize;
  const std::uint64_t pixels = std::uint64_t{width} * height;
  const std::size_t pixelSize = (bits + 7) / 8;
  const std::string_view body = bytes.substr(0, bytes.size() - tgaFooter(bytes).size());
  const std::optional<std::uint64_t> end =
      isCompressed ? endOfPackets(body, start, pixels, pixelSize) : start + pixels * pixelSize;
  if (!end || *end > body.size()) {
    return failed(end ? cutShort : "is corrupt: its compressed pixels run outside the picture",
                  expectedTgaLength(bytes, isCompressed ? 0 : *end));
  }
  const std::uint64_t expected = expectedTgaLength(bytes, *end);
  return {{.type = ImageType::Tga,
           .width = width,
           .height = height,
           .variants = {.sixteenBit = bits == 15 || bits == 16, .runLength = isCompressed, .topDown = isTopDown}},
          expected,
          bytes.size() == expected || body.size() == *end};
}

}  // namespace neurosis::image
