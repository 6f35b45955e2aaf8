// One examiner for each type of image. Each gets a whole file that starts as its type does.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "neurosis/image.hpp"

namespace neurosis::image {

inline constexpr const char* cutShort = "is cut short";

/// The verdict on a file, and what its length shows about bytes that were added or lost.
struct Examination {
  Image image;
  /// The length that the header gives the whole file; 0 if it gives none.
  std::uint64_t expectedLength = 0;
  /// The image accounts for every byte of the file.
  bool isExact = false;
  /// The problem is a limit of the check, and no sign of damage.
  bool isTooLarge = false;
};

using Examiner = Examination (*)(std::string_view bytes);

Examination examineBmp(std::string_view bytes);
Examination examinePng(std::string_view bytes);
Examination examineJpeg(std::string_view bytes);
Examination examineTga(std::string_view bytes);

/// The bytes that the header calls for, or fewer where it tells too little. For a DDS, those of its first surface.
std::uint64_t leastDdsLength(std::string_view bytes);
std::uint64_t leastWebpLength(std::string_view bytes);

inline Examination failed(std::string problem, std::uint64_t expectedLength = 0) {
  return {{.problem = std::move(problem)}, expectedLength};
}

/// An unsigned little-endian number that lies within `bytes`.
inline std::uint32_t littleEndian(std::string_view bytes, std::size_t at, std::size_t size) {
  std::uint32_t value = 0;
  while (size-- > 0) {
    value = value << 8 | static_cast<unsigned char>(bytes[at + size]);
  }
  return value;
}

}  // namespace neurosis::image
