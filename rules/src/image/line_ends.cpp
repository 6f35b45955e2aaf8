// Converting to CRLF puts a CR before each LF that has none. Converting to LF drops the CR of each CRLF.
#include "image/line_ends.hpp"

#include <algorithm>
#include <array>

namespace neurosis::image {
namespace {

std::size_t occurrences(std::string_view bytes, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = bytes.find(part); at != std::string_view::npos; at = bytes.find(part, at + 1)) {
    ++count;
  }
  return count;
}

bool hasLoneFeed(std::string_view bytes) {
  std::size_t at = bytes.find('\n');
  while (at != std::string_view::npos && at > 0 && bytes[at - 1] == '\r') {
    at = bytes.find('\n', at + 1);
  }
  return at != std::string_view::npos;
}

std::string withFeedsOnly(std::string_view bytes) {
  std::string converted;
  converted.reserve(bytes.size());
  for (std::size_t at = bytes.find("\r\n"); at != std::string_view::npos; at = bytes.find("\r\n")) {
    converted += bytes.substr(0, at);
    bytes.remove_prefix(at + 1);
  }
  return converted.append(bytes);
}

/// Whether the bytes beyond the expected length are one for each line end.
bool grewByItsLineEnds(std::string_view bytes, std::size_t lineEnds, std::uint64_t expectedLength) {
  const std::string_view excess = bytes.substr(std::min<std::uint64_t>(expectedLength, bytes.size()));
  if (excess.size() > lineEnds) {
    // The original may have had trailing bytes too. So many CRLFs among the pixels, and no lone LF, are no accident.
    return occurrences(bytes.substr(0, expectedLength), "\r\n") >= 64;
  }
  // A CRLF that the original had did not grow. But a flat colour such as (13, 10, 0) is all CRLFs without a conversion,
  // and may be followed by a few zeros of padding.
  const bool isPadding = excess.size() < 4 && excess.find_first_not_of('\0') == std::string_view::npos;
  return excess.size() == lineEnds || (2 * excess.size() > lineEnds && !isPadding);
}

bool wasConvertedToCrLf(std::string_view bytes, const Examination& found, Examiner examine) {
  const std::size_t lineEnds = found.isExact || hasLoneFeed(bytes) ? 0 : occurrences(bytes, "\r\n");
  if (lineEnds == 0) {
    return false;
  }
  // The header may hold an LF too, as that of a BMP 10 pixels wide does, so its fields are read from the original.
  const Examination original = examine(withFeedsOnly(bytes));
  if (original.expectedLength > 0) {
    return grewByItsLineEnds(bytes, lineEnds, original.expectedLength);
  }
  // In compressed data, one LF in 256 follows a CR by chance.
  return original.isExact || lineEnds >= 4;
}

/// CR CR LF becomes CRLF, so a converted file still has some, most of them in runs of grey such as 13 13 13 10.
bool shrankByItsLineEnds(std::string_view bytes, std::uint64_t missing) {
  return missing <= occurrences(bytes, "\n") &&
         (occurrences(bytes, "\r\n") - occurrences(bytes, "\r\r\n")) * 8 <= missing;
}

/// Whether CR is never followed by LF, though often by other bytes, which compressed data does not do by chance. A JPEG
/// decoder can get over a lost byte without a word, but an image that decodes is condemned only if LF is the one gap.
bool lacksCrLf(std::string_view bytes, bool decodes) {
  std::array<std::size_t, 256> followers{};
  for (std::size_t at = bytes.find('\r'); at < bytes.size() - 1; at = bytes.find('\r', at + 1)) {
    ++followers[static_cast<unsigned char>(bytes[at + 1])];
  }
  const auto rare = std::ranges::count_if(followers, [&](std::size_t count) { return count < (decodes ? 8 : 3); });
  return followers['\n'] == 0 && rare <= (decodes ? 1 : 128);
}

/// A PNG's signature holds both line ends, for this very purpose.
Conversion conversionOfPng(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG\n\x1A\n")) {
    return Conversion::ToLf;
  }
  return bytes.starts_with("\x89PNG\r\n\x1A\r\n") || bytes.starts_with("\x89PNG\r\r\n\x1A\r\n") ? Conversion::ToCrLf
                                                                                                : Conversion::None;
}

}  // namespace

Conversion findConversion(ImageType type, std::string_view bytes, const Examination& found, Examiner examine) {
  if (type == ImageType::Png) {
    return conversionOfPng(bytes);
  }
  if (found.isTooLarge) {
    return Conversion::None;
  }
  if (wasConvertedToCrLf(bytes, found, examine)) {
    return Conversion::ToCrLf;
  }
  if (found.expectedLength > 0) {
    const bool isShort = !found.isExact && found.expectedLength > bytes.size();
    return isShort && shrankByItsLineEnds(bytes, found.expectedLength - bytes.size()) ? Conversion::ToLf
                                                                                      : Conversion::None;
  }
  if (type == ImageType::Jpeg && lacksCrLf(bytes, found.image.problem.empty())) {
    return Conversion::ToLf;
  }
  // A JPEG that is cut short has lost its end marker, which no conversion removes.
  const bool isDamaged = !found.image.problem.empty() && (type != ImageType::Jpeg || found.image.problem != cutShort);
  return isDamaged && shrankByItsLineEnds(bytes, 1) ? Conversion::PerhapsToLf : Conversion::None;
}

}  // namespace neurosis::image
