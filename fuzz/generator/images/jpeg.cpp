// Every coefficient is 0, and each Huffman table has the one code `0`, so a scan is so many zero bits.
#include "generator/images/encoders.hpp"

namespace neurosis::generator {
namespace {

std::string jpegSegment(int marker, const std::string& bytes) {
  return bigEndian(1, {0xFF, marker}) + bigEndian(2, {std::ssize(bytes) + 2}) + bytes;
}

/// Over these components, and the coefficients from `first` to `last`.
std::string jpegScan(int firstComponent, int components, int first, int last, std::size_t bits) {
  std::string header = bigEndian(1, {components});
  for (int index = 0; index < components; ++index) {
    header += bigEndian(1, {firstComponent + index, 0});
  }
  std::string scan = jpegSegment(0xDA, header + bigEndian(1, {first, last, 0})).append(bits / 8, '\0');
  return scan.append(bits % 8 == 0 ? 0 : 1, static_cast<char>(0xFF >> (bits % 8)));
}

}  // namespace

std::string encodeJpeg(const Picture& picture) {
  const ImageVariant& variant = picture.variant;
  const int components = variant.depth / 8;
  std::string frame = bigEndian(1, {8}) + bigEndian(2, {picture.height, picture.width}) + bigEndian(1, {components});
  for (int component = 1; component <= components; ++component) {
    frame += bigEndian(1, {component, variant.subsampled && component == 1 ? 0x22 : 0x11, 0});
  }
  std::string file = "\xFF\xD8";
  file += variant.comment ? jpegSegment(0xFE, std::string(1500, 'c')) : "";
  file += jpegSegment(0xDB, bigEndian(1, {0}).append(64, '\1'));
  file += jpegSegment(variant.interlaced ? 0xC2 : 0xC0, frame);
  for (const int table : {0x00, 0x10}) {
    file += jpegSegment(0xC4, bigEndian(1, {table, 1}).append(16, '\0'));
  }

  const std::size_t side = variant.subsampled ? 16 : 8;
  const std::size_t units = (picture.width + side - 1) / side * ((picture.height + side - 1) / side);
  const std::size_t blocks = units * (components + (variant.subsampled ? 3 : 0));
  file += variant.interlaced ? jpegScan(1, components, 0, 0, blocks) : jpegScan(1, components, 0, 63, 2 * blocks);
  for (int component = 1; variant.interlaced && component <= components; ++component) {
    file += jpegScan(component, 1, 1, 63, units);
  }
  return file + "\xFF\xD9";
}

}  // namespace neurosis::generator
