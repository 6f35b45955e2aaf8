#include <png.h>
#include <zlib.h>

#include <array>

#include "harness/oracles/promise.hpp"
#include "harness/seeds/seeds.hpp"
#include "neurosis/image.hpp"
#include "support/jpeg_encoder.hpp"

namespace neurosis::harness {
namespace {

struct Picture {
  std::uint32_t width;
  std::uint32_t height;
  /// Enough for four bytes a pixel.
  std::string pixels{};
};

std::string lowFirst(std::uint32_t value, std::size_t size) {
  std::string bytes;
  for (; bytes.size() < size; value >>= 8) {
    bytes += static_cast<char>(value);
  }
  return bytes;
}

std::string encodePng(Picture& picture, Choices& choices) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = picture.width;
  image.height = picture.height;
  image.format = choices.pick(std::to_array<png_uint_32>({PNG_FORMAT_GRAY, PNG_FORMAT_RGB, PNG_FORMAT_RGBA}));
  png_alloc_size_t size = picture.pixels.size() + 1024;
  std::string bytes(size, '\0');
  png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.pixels.data(), 0, nullptr);
  bytes.resize(size);
  return bytes;
}

std::string encodeJpeg(Picture& picture, Choices& choices) {
  return support::encodeJpeg({.width = picture.width,
                              .height = picture.height,
                              .channels = choices.pick(std::array{1, 3, 4}),
                              .progressive = choices.oneIn(2),
                              .arithmetic = choices.oneIn(4),
                              .optimised = true},
                             picture.pixels);
}

std::string encodeBmp(Picture& picture, Choices& choices) {
  const bool isCompressed = choices.oneIn(2);
  std::string runs;
  for (std::uint32_t row = 0; row < picture.height; ++row) {
    runs += lowFirst(picture.width, 4);
  }
  const std::string data = isCompressed ? runs + lowFirst(0x100, 2) : picture.pixels;
  constexpr std::uint32_t start = 58;
  const auto size = static_cast<std::uint32_t>(data.size());
  std::string bytes = "BM";
  const std::uint32_t planesAndDepth = isCompressed ? 0x80001 : 0x200001;
  for (const std::uint32_t word : {start + size, 0U, start, 40U, picture.width, picture.height, planesAndDepth,
                                   isCompressed ? 1U : 0U, size, 0U, 0U, 1U, 0U, 0U}) {
    bytes += lowFirst(word, 4);
  }
  return bytes + data;
}

std::string encodeTga(Picture& picture, Choices& choices) {
  const bool isCompressed = choices.oneIn(2);
  std::string runs;
  for (std::uint32_t row = 0; row < picture.height; ++row) {
    runs += lowFirst(0x7F + picture.width, 5);
  }
  return lowFirst(isCompressed ? 0xA0000 : 0x20000, 12) + lowFirst(picture.width, 2) + lowFirst(picture.height, 2) +
         lowFirst(32, 2) + (isCompressed ? runs : picture.pixels);
}

std::string freshImage(Choices& choices) {
  Picture picture{static_cast<std::uint32_t>(choices.between(1, 17)),
                  static_cast<std::uint32_t>(choices.between(1, 9))};
  while (picture.pixels.size() < std::size_t{4} * picture.width * picture.height) {
    picture.pixels += static_cast<char>(choices.below(3) * 100);
  }
  const auto [name, encode] = choices.pick(std::array{std::pair{"a.png", &encodePng}, std::pair{"a.jpg", &encodeJpeg},
                                                      std::pair{"a.bmp", &encodeBmp}, std::pair{"a.tga", &encodeTga}});
  std::string bytes = encode(picture, choices);
  const Image image = examineImage(name, bytes);
  require(image.problem.empty() && image.width == picture.width && image.height == picture.height,
          "an image fresh from its encoder passes, with its size", name + image.problem);
  return bytes;
}

/// Without this, hardly a changed PNG gets past its first checksum.
std::string withRightChecksums(std::string_view png) {
  std::string bytes(png);
  auto* const data = reinterpret_cast<png_bytep>(bytes.data());
  for (std::size_t chunk = 8; chunk + 12 <= bytes.size();) {
    const png_uint_32 length = png_get_uint_32(data + chunk);
    if (length > bytes.size() - chunk - 12) {
      break;
    }
    png_save_uint_32(data + chunk + 8 + length, static_cast<png_uint_32>(crc32(0, data + chunk + 4, length + 4)));
    chunk += 12 + length;
  }
  return bytes;
}

}  // namespace

std::string varyImage(std::string_view input, Choices& choices) {
  if (choices.oneIn(16)) {
    return freshImage(choices);
  }
  return input.starts_with("\x89PNG") ? withRightChecksums(input) : "";
}

}  // namespace neurosis::harness
