// No packaged library both takes every legal BMP and notices a cut, so the headers and the pixels' extent are checked
// here.
#include <algorithm>
#include <array>
#include <cstdlib>

#include "image/formats.hpp"

namespace neurosis::image {
namespace {

constexpr std::size_t fileHeaderSize = 14;
constexpr std::uint32_t coreHeaderSize = 12;
constexpr std::uint32_t version5HeaderSize = 124;

enum Compression : std::uint8_t { Plain, Rle8, Rle4, BitFields, EmbeddedJpeg, EmbeddedPng, AlphaBitFields };

struct BmpHeader {
  std::uint32_t size = 0;
  std::int64_t width = 0;
  /// Negative if the rows run from the top down.
  std::int64_t height = 0;
  std::uint32_t planes = 0;
  std::uint32_t bits = 0;
  std::uint32_t compression = Plain;
  /// Often left at 0.
  std::uint32_t pixelBytes = 0;
  std::uint32_t colours = 0;

  bool isRunLength() const { return compression == Rle8 || compression == Rle4; }
};

struct BmpPixels {
  const char* problem = nullptr;
  /// The bytes that they take, whether the file has them or not; 0 if that is unknown.
  std::uint64_t length = 0;
};

BmpHeader readBmpHeader(std::string_view info) {
  const auto size = static_cast<std::uint32_t>(info.size());
  if (size == coreHeaderSize) {
    return {size, littleEndian(info, 4, 2), littleEndian(info, 6, 2), littleEndian(info, 8, 2),
            littleEndian(info, 10, 2)};
  }
  // OS/2 may leave off the later fields, which are then zero.
  const auto word = [&](std::size_t at) { return at + 4 <= size ? littleEndian(info, at, 4) : 0; };
  return {size,
          static_cast<std::int32_t>(word(4)),
          static_cast<std::int32_t>(word(8)),
          littleEndian(info, 12, 2),
          littleEndian(info, 14, 2),
          word(16),
          word(20),
          word(32)};
}

bool depthSuitsCompression(const BmpHeader& header) {
  switch (header.compression) {
    case Plain:
      return std::ranges::count(std::array{1U, 2U, 4U, 8U, 16U, 24U, 32U, 64U}, header.bits) > 0;
    case Rle8:
      return header.bits == 8 && header.height > 0;
    case Rle4:
      return header.bits == 4 && header.height > 0;
    case BitFields:
    case AlphaBitFields:
      return header.bits == 16 || header.bits == 24 || header.bits == 32;
    default:
      return header.compression == EmbeddedJpeg || header.compression == EmbeddedPng;
  }
}

BmpPixels walkRuns(std::string_view data, const BmpHeader& header) {
  // Encoders may fill a row up to its padded length.
  const std::int64_t rowLength = (header.width * header.bits + 31) / 32 * 32 / header.bits;
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::size_t at = 0;
  while (at + 2 <= data.size()) {
    const std::uint32_t run = littleEndian(data, at, 1);
    const std::uint32_t code = littleEndian(data, at + 1, 1);
    at += 2;
    if (run == 0 && code == 1) {
      return {nullptr, at};
    }
    if (run == 0 && code == 0) {
      x = 0;
      ++y;
    } else if (run == 0 && code == 2) {
      if (at + 2 > data.size()) {
        return {cutShort};
      }
      x += littleEndian(data, at, 1);
      y += littleEndian(data, at + 1, 1);
      at += 2;
    } else {
      x += run > 0 ? run : code;
      at += run > 0 ? 0 : std::size_t{(code * header.bits + 15) / 16} * 2;
      if (x > rowLength || y >= header.height) {
        return {"is corrupt: its compressed pixels run outside the picture"};
      }
    }
  }
  return y >= header.height ? BmpPixels{nullptr, at} : BmpPixels{cutShort};
}

const char* bmpHeaderProblem(const BmpHeader& header, std::uint64_t start) {
  if (header.width <= 0 || header.height == 0) {
    return "is corrupt: its width or height is not above zero";
  }
  if (header.planes != 1 || !depthSuitsCompression(header)) {
    return "is corrupt: its header names no known kind of pixel";
  }
  const bool hasPalette = header.bits > 0 && header.bits <= 8;
  // Some writers store fewer colours than the depth allows, and leave their number at 0.
  const std::uint64_t paletteSize = std::max<std::uint64_t>(std::uint64_t{header.colours} * 4, 3);
  const bool hasMasks = header.compression == BitFields || header.compression == AlphaBitFields;
  constexpr std::uint32_t sizeWithMasks = 52;
  if (start < fileHeaderSize + std::max(header.size, hasMasks ? sizeWithMasks : 0) + (hasPalette ? paletteSize : 0)) {
    return "is corrupt: its pixels would start inside its header or palette";
  }
  return nullptr;
}

BmpPixels examineBmpPixels(std::string_view data, const BmpHeader& header) {
  if (data.empty()) {
    return {cutShort};
  }
  if (header.isRunLength()) {
    return walkRuns(data, header);
  }
  if (header.compression == EmbeddedJpeg || header.compression == EmbeddedPng) {
    const Image inner = (header.compression == EmbeddedPng ? examinePng(data) : examineJpeg(data)).image;
    return {inner.problem.empty() ? nullptr : "is corrupt: the image inside it cannot be read"};
  }
  const auto stride = static_cast<std::uint64_t>((header.width * header.bits + 31) / 32 * 4);
  const auto rows = static_cast<std::uint64_t>(std::abs(header.height));
  // The product of a huge width and height does not fit 64 bits.
  const std::uint64_t length = stride < (std::uint64_t{1} << 32) ? stride * rows : 0;
  return {data.size() / stride < rows ? cutShort : nullptr, length};
}

/// Many writers get the file size in the header wrong, so it counts only where something else bears it out.
std::uint64_t expectedBmpLength(const BmpHeader& header, std::uint64_t start, std::uint64_t pixelsEnd,
                                std::uint64_t stated) {
  const bool agreesWithPixelBytes = stated == start + header.pixelBytes;
  const bool isAligned = stated % 4 == 0 && stated < pixelsEnd + 4;
  const bool mayEndInProfile = header.size == version5HeaderSize;
  return stated > std::max(start, pixelsEnd) && (agreesWithPixelBytes || isAligned || mayEndInProfile) ? stated
                                                                                                       : pixelsEnd;
}

}  // namespace

Examination examineBmp(std::string_view bytes) {
  if (bytes.size() < fileHeaderSize + 4) {
    return failed(cutShort);
  }
  const std::uint32_t size = littleEndian(bytes, fileHeaderSize, 4);
  if (size != coreHeaderSize && size != 108 && size != version5HeaderSize &&
      (size < 16 || size > 64 || size % 4 != 0)) {
    return failed("is corrupt: its header is of no known BMP version");
  }
  if (bytes.size() < fileHeaderSize + size) {
    return failed(cutShort);
  }
  const BmpHeader header = readBmpHeader(bytes.substr(fileHeaderSize, size));
  const std::uint64_t start = littleEndian(bytes, 10, 4);
  if (const char* problem = bmpHeaderProblem(header, start)) {
    return failed(problem);
  }
  const BmpPixels pixels = examineBmpPixels(bytes.substr(std::min<std::uint64_t>(start, bytes.size())), header);
  const std::uint64_t pixelsEnd = pixels.length > 0 ? start + pixels.length : 0;
  const std::uint64_t stated = littleEndian(bytes, 2, 4);
  const std::uint64_t expected = expectedBmpLength(header, start, pixelsEnd, stated);
  // Photoshop ends a file with two zeros. If just two bytes were lost before them, they pass for the last pixel.
  const bool endsInPadding =
      expected == bytes.size() + 2 && bytes.ends_with(std::string(2, '\0')) && stated == start + header.pixelBytes;
  if (pixels.problem) {
    return failed(pixels.problem, expected);
  }
  return {
      {.type = ImageType::Bmp,
       .width = static_cast<std::uint32_t>(header.width),
       .height = static_cast<std::uint32_t>(std::abs(header.height)),
       .variants = {.sixteenBit = header.bits == 16, .runLength = header.isRunLength(), .topDown = header.height < 0}},
      expected,
      (bytes.size() == pixelsEnd && !endsInPadding) || bytes.size() == stated};
}

}  // namespace neurosis::image
