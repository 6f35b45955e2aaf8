#include "generator/images/encoders.hpp"

namespace neurosis::generator {
namespace {

constexpr std::string_view pngSignature = "\x89PNG\r\n\x1A\n";

std::uint32_t chunkChecksum(std::string_view bytes) {
  std::uint32_t crc = 0xFFFFFFFF;
  for (const char byte : bytes) {
    crc ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) {
      crc = (crc >> 1) ^ ((crc & 1) * 0xEDB88320);
    }
  }
  return ~crc;
}

/// A zlib stream whose blocks are not compressed.
std::string storedStream(std::string_view bytes) {
  std::string stream = "\x78\x01";
  std::int64_t low = 1;
  std::int64_t high = 0;
  while (!bytes.empty()) {
    const std::string_view block = bytes.substr(0, 65535);
    bytes.remove_prefix(block.size());
    stream += littleEndian(1, {bytes.empty() ? 1 : 0}) + littleEndian(2, {std::ssize(block), ~std::ssize(block)});
    stream += block;
    for (const char byte : block) {
      low += static_cast<unsigned char>(byte);
      high += low;
    }
    low %= 65521;
    high %= 65521;
  }
  return stream + bigEndian(2, {high, low});
}

/// The rows take turns with the five filters. Any bytes are valid under any of them.
std::string filteredRows(const Picture& picture) {
  // The first column and row of each pass, and its steps. Without interlacing there is one pass.
  constexpr auto passes = std::to_array<std::array<int, 4>>(
      {{0, 0, 1, 1}, {0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}});
  const bool isFlat = picture.pattern != Pattern::Noise && picture.pattern != Pattern::Patches;
  std::string rows;
  for (const auto& [left, top, across, down] :
       picture.variant.interlaced ? std::span(passes).subspan(1, 7) : std::span(passes).first(1)) {
    const int width = (picture.width - left + across - 1) / across;
    for (int y = top; y < picture.height && width > 0; y += down) {
      rows += static_cast<char>(isFlat ? 0 : y % 5);
      rows += pixelRow(picture, width, y);
    }
  }
  return rows;
}

}  // namespace

void sealPngChunks(std::string& file) {
  constexpr std::size_t frameBytes = 12;
  for (std::size_t at = pngSignature.size(); at + frameBytes <= file.size();) {
    std::size_t length = 0;
    for (const char byte : std::string_view(file).substr(at, 4)) {
      length = length << 8 | static_cast<unsigned char>(byte);
    }
    if (length > file.size() - at - frameBytes) {
      return;
    }
    file.replace(at + 8 + length, 4, bigEndian(4, {chunkChecksum(std::string_view(file).substr(at + 4, 4 + length))}));
    at += frameBytes + length;
  }
}

std::string encodePng(const Picture& picture) {
  const ImageVariant& variant = picture.variant;
  const bool hasPalette = variant.colour == Colour::Palette;
  const int alphaChannels = variant.alpha && !hasPalette ? 1 : 0;
  const int channels = (variant.colour == Colour::Full ? 3 : 1) + alphaChannels;
  const int colourType = std::array{2, 3, 0}[static_cast<std::size_t>(variant.colour)] + 4 * alphaChannels;
  std::string file(pngSignature);
  const auto addChunk = [&](std::string_view name, const std::string& bytes) {
    file.append(bigEndian(4, {std::ssize(bytes)})).append(name).append(bytes).append(4, '\0');
  };
  addChunk("IHDR", bigEndian(4, {picture.width, picture.height}) +
                       bigEndian(1, {variant.depth / channels, colourType, 0, 0, variant.interlaced ? 1 : 0}));
  if (hasPalette) {
    addChunk("PLTE", paletteOf(variant, 3));
  }
  if (hasPalette && variant.alpha) {
    addChunk("tRNS", std::string(1, '\0'));
  }
  if (variant.comment) {
    addChunk("tEXt", std::string("Comment").append(1, '\0').append(1500, 'c'));
  }
  addChunk("IDAT", storedStream(filteredRows(picture)));
  addChunk("IEND", "");
  sealPngChunks(file);
  return file;
}

}  // namespace neurosis::generator
