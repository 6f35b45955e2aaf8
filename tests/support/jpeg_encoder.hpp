// JPEGs for the unit tests and the fuzzers' seeds. Needs libjpeg.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

// This needs <cstdio> before it.
#include <jpeglib.h>

namespace neurosis::support {

struct JpegRecipe {
  unsigned width = 0;
  unsigned height = 0;
  /// 1 for grey, 3 for colour and 4 for CMYK. None is subsampled.
  int channels = 1;
  bool progressive = false;
  bool arithmetic = false;
  /// With Huffman tables of its own, which are shorter than the standard ones.
  bool optimised = false;
};

/// `samples` are repeated as often as the picture needs.
inline std::string encodeJpeg(const JpegRecipe& recipe, std::string_view samples) {
  jpeg_compress_struct encoder{};
  jpeg_error_mgr errors{};
  encoder.err = jpeg_std_error(&errors);
  jpeg_create_compress(&encoder);
  unsigned char* memory = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&encoder, &memory, &size);
  encoder.image_width = recipe.width;
  encoder.image_height = recipe.height;
  encoder.input_components = recipe.channels;
  const J_COLOR_SPACE colours = recipe.channels == 3 ? JCS_RGB : JCS_CMYK;
  encoder.in_color_space = recipe.channels == 1 ? JCS_GRAYSCALE : colours;
  jpeg_set_defaults(&encoder);
  encoder.comp_info[0].h_samp_factor = 1;
  encoder.comp_info[0].v_samp_factor = 1;
  encoder.arith_code = recipe.arithmetic ? TRUE : FALSE;
  encoder.optimize_coding = recipe.optimised && !recipe.arithmetic ? TRUE : FALSE;
  if (recipe.progressive) {
    jpeg_simple_progression(&encoder);
  }
  jpeg_start_compress(&encoder, TRUE);
  const std::size_t rowSize = std::size_t{recipe.width} * recipe.channels;
  std::string repeated(samples);
  while (repeated.size() < samples.size() + rowSize) {
    repeated += samples;
  }
  while (encoder.next_scanline < recipe.height) {
    auto* row = reinterpret_cast<JSAMPROW>(&repeated[encoder.next_scanline * rowSize % samples.size()]);
    jpeg_write_scanlines(&encoder, &row, 1);
  }
  jpeg_finish_compress(&encoder);
  jpeg_destroy_compress(&encoder);
  std::string bytes(memory, memory + size);
  std::free(memory);
  return bytes;
}

}  // namespace neurosis::support
