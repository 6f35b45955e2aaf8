#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>
#include <mutex>

// These need <cstdio> before them, and each other in this order.
#include <jpeglib.h>
//
#include <jerror.h>

#include "image/formats.hpp"
#include "neurosis/text.hpp"

namespace neurosis::image {
namespace {

/// A progressive JPEG can only be decoded whole. This holds 8192 by 8192 pixels of four channels.
constexpr std::uint64_t mostCoefficientBytes = std::uint64_t{512} << 20;
/// Threads take turns for images that need more than this.
constexpr std::uint64_t mostCoefficientBytesOfEachThread = std::uint64_t{64} << 20;
/// Each scan is a pass over the whole picture. Encoders write about ten.
constexpr int mostScans = 100;

struct JpegReading {
  std::string_view bytes;
  jpeg_decompress_struct decoder{};
  jpeg_error_mgr errors{};
  jpeg_progress_mgr progress{};
  std::jmp_buf escape{};
  std::unique_lock<std::mutex> largeImageTurn{};
  Examination result{.image = {ImageType::Jpeg}, .isExact = true};
};

JpegReading& readingOf(j_common_ptr decoder) {
  return *static_cast<JpegReading*>(decoder->client_data);
}

[[noreturn]] void onJpegError(j_common_ptr decoder) {
  std::array<char, JMSG_LENGTH_MAX> message{};
  decoder->err->format_message(decoder, message.data());
  JpegReading& reading = readingOf(decoder);
  reading.result.image.problem =
      decoder->err->msg_code == JWRN_JPEG_EOF ? cutShort : "is corrupt: " + printable(message.data());
  std::longjmp(reading.escape, 1);
}

/// Whether `count` bytes that the decoder skipped before a marker are padding, as cameras and encoders leave it.
/// Damage also leaves bytes over, when it makes a scan end early.
bool isJpegPadding(const JpegReading& reading, std::size_t count, int marker) {
  constexpr std::size_t mostBeforeRestart = 16;
  constexpr std::size_t mostOfAnyValue = 128;
  constexpr std::size_t mostFiller = 4096;
  constexpr std::size_t readAhead = 16;
  if (reading.decoder.input_scan_number == 0 || count <= mostBeforeRestart) {
    return true;
  }
  if (marker >= JPEG_RST0 && marker < JPEG_RST0 + 8) {
    return false;
  }
  // Filler is one byte repeated. Where the decoder took a stretch of it for data, it has overwritten the scan's end.
  const std::string_view before = reading.bytes.substr(0, reading.bytes.size() - reading.decoder.src->bytes_in_buffer);
  const std::size_t filler = before.size() - 1 - before.find_last_not_of(before.back());
  return filler <= count + readAhead && (count <= mostOfAnyValue || (filler >= count && count <= mostFiller));
}

/// The decoder only warns of damaged data, and makes up the rest.
void onJpegMessage(j_common_ptr decoder, int level) {
  const int code = decoder->err->msg_code;
  JpegReading& reading = readingOf(decoder);
  const bool isPadding =
      code == JWRN_EXTRANEOUS_DATA && isJpegPadding(reading, decoder->err->msg_parm.i[0], decoder->err->msg_parm.i[1]);
  reading.result.isExact = reading.result.isExact && !isPadding;
  const bool isHarmless =
      isPadding || code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL;
  if (level < 0 && !isHarmless) {
    onJpegError(decoder);
  }
}

void onJpegProgress(j_common_ptr decoder) {
  JpegReading& reading = readingOf(decoder);
  if (reading.decoder.input_scan_number > mostScans) {
    reading.result.image.problem = "is corrupt: it has far more scans than any encoder writes";
    std::longjmp(reading.escape, 1);
  }
}

/// An error jumps out of here, so it holds nothing that needs a destructor.
void decodeJpeg(JpegReading& reading) {
  jpeg_decompress_struct* const decoder = &reading.decoder;
  Image& image = reading.result.image;
  if (setjmp(reading.escape) != 0) {
    return;
  }
  jpeg_create_decompress(decoder);
  decoder->progress = &reading.progress;
  jpeg_mem_src(decoder, reinterpret_cast<const unsigned char*>(reading.bytes.data()),
               static_cast<unsigned long>(reading.bytes.size()));
  jpeg_read_header(decoder, TRUE);
  image.width = decoder->image_width;
  image.height = decoder->image_height;
  image.variants = {.cmyk = decoder->out_color_space == JCS_CMYK,
                    .progressive = decoder->progressive_mode == TRUE,
                    .arithmetic = decoder->arith_code == TRUE};

  std::uint64_t blocks = 0;
  for (int index = 0; index < decoder->num_components; ++index) {
    blocks += std::uint64_t{decoder->comp_info[index].width_in_blocks} * decoder->comp_info[index].height_in_blocks;
  }
  // Huffman coding spends at least a bit on each block.
  if (!image.variants.arithmetic && blocks / 8 > reading.bytes.size()) {
    image.problem = cutShort;
    return;
  }
  // With arithmetic coding a few bytes can stand for any number of blocks, so the same limit bounds its time.
  const bool isHeldWhole = jpeg_has_multiple_scans(decoder) == TRUE;
  if ((isHeldWhole || image.variants.arithmetic) && blocks * sizeof(JBLOCK) > mostCoefficientBytes) {
    image.problem = "is too large to check: decoding it would take over 512 MiB";
    image.help = "scale the image down, or save it as a baseline JPEG, which is checked at any size";
    reading.result.isTooLarge = true;
    return;
  }
  if (isHeldWhole && blocks * sizeof(JBLOCK) > mostCoefficientBytesOfEachThread) {
    static std::mutex largeImages;
    reading.largeImageTurn = std::unique_lock(largeImages);
  }
  // At an eighth of the size all data is still read, but hardly any pixels are made.
  decoder->scale_denom = 8;
  jpeg_start_decompress(decoder);
  if (isHeldWhole) {
    return;  // Starting has read every scan, and the end marker.
  }
  JSAMPARRAY row = decoder->mem->alloc_sarray(reinterpret_cast<j_common_ptr>(decoder), JPOOL_IMAGE,
                                              decoder->output_width * decoder->output_components, 1);
  while (decoder->output_scanline < decoder->output_height) {
    jpeg_read_scanlines(decoder, row, 1);
  }
  jpeg_finish_decompress(decoder);
}

}  // namespace

Examination examineJpeg(std::string_view bytes) {
  JpegReading reading{bytes};
  reading.decoder.err = jpeg_std_error(&reading.errors);
  reading.decoder.client_data = &reading;
  reading.errors.error_exit = onJpegError;
  reading.errors.emit_message = onJpegMessage;
  reading.progress.progress_monitor = onJpegProgress;
  decodeJpeg(reading);
  jpeg_destroy_decompress(&reading.decoder);
  reading.result.isExact = reading.result.isExact && reading.result.image.problem.empty();
  return reading.result;
}

}  // namespace neurosis::image
