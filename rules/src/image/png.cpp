#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <cstring>
#include <new>

#include "image/formats.hpp"
#include "neurosis/text.hpp"

namespace neurosis::image {
namespace {

/// One row is held at a time, so this bounds the memory.
constexpr std::uint32_t longestPngSide = 1'000'000;

struct PngReading {
  std::string_view rest;
  Image image{ImageType::Png};
};

void onPngError(png_structp png, png_const_charp message) {
  auto& reading = *static_cast<PngReading*>(png_get_error_ptr(png));
  if (reading.image.problem.empty()) {
    reading.image.problem = "is corrupt: " + printable(message);
  }
  png_longjmp(png, 1);
}

/// Warnings are about details that every loader overlooks, but for a wrong checksum of the pixels.
void onPngWarning(png_structp png, png_const_charp message) {
  if (std::strstr(message, "incorrect data check") || std::strstr(message, "ADLER32")) {
    onPngError(png, message);
  }
}

void readPngBytes(png_structp png, png_bytep out, std::size_t size) {
  auto& reading = *static_cast<PngReading*>(png_get_io_ptr(png));
  if (size > reading.rest.size()) {
    reading.image.problem = cutShort;
    png_longjmp(png, 1);
  }
  std::memcpy(out, reading.rest.data(), size);
  reading.rest.remove_prefix(size);
}

/// An error jumps out of here, so it holds nothing that needs a destructor.
void decodePng(png_structp png, png_infop info, PngReading& reading) {
  if (setjmp(png_jmpbuf(png)) != 0) {
    return;
  }
  png_set_read_fn(png, &reading, readPngBytes);
  png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
  // Text and profiles are checksummed but never unpacked.
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_read_info(png, info);
  reading.image.width = png_get_image_width(png, info);
  reading.image.height = png_get_image_height(png, info);
  reading.image.variants.sixteenBit = png_get_bit_depth(png, info) == 16;
  reading.image.variants.interlaced = png_get_interlace_type(png, info) != PNG_INTERLACE_NONE;
  if (std::max(reading.image.width, reading.image.height) > longestPngSide) {
    reading.image.problem = "is too large to check: a side has over a million pixels";
    reading.image.help = "scale the image down";
    return;
  }
  const int passes = png_set_interlace_handling(png);
  for (std::uint64_t rows = std::uint64_t{reading.image.height} * passes; rows > 0; --rows) {
    png_read_row(png, nullptr, nullptr);
  }
  // Without `info`, libpng skips the chunks after the pixels, critical or not.
  png_read_end(png, info);
}

}  // namespace

Examination examinePng(std::string_view bytes) {
  PngReading reading{bytes};
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reading, onPngError, onPngWarning);
  png_infop info = png_create_info_struct(png);
  const bool started = info != nullptr;
  if (started) {
    decodePng(png, info, reading);
  }
  png_destroy_read_struct(&png, &info, nullptr);
  if (!started) {
    throw std::bad_alloc();
  }
  // The checksums vouch for every byte up to the end of the image.
  return {.image = reading.image, .isExact = reading.image.problem.empty()};
}

}  // namespace neurosis::image
