#include "server/positions.hpp"

#include <algorithm>
#include <array>

namespace neurosis::server {
namespace {

/// A character's units are all counted at its first byte.
std::size_t unitsOf(char byte, Encoding encoding) {
  if (encoding == Encoding::Utf8) {
    return 1;
  }
  if (isContinuationByte(byte)) {
    return 0;
  }
  const bool needsSurrogates = encoding == Encoding::Utf16 && static_cast<unsigned char>(byte) >= 0xF0;
  return needsSurrogates ? 2 : 1;
}

}  // namespace

std::string_view nameOf(Encoding encoding) {
  constexpr std::array names{"utf-8", "utf-16", "utf-32"};
  return names[static_cast<std::size_t>(encoding)];
}

std::size_t offsetIn(std::string_view text, TextPosition position, Encoding encoding) {
  std::size_t at = 0;
  for (std::size_t line = 0; line < position.line && at < text.size(); ++line) {
    at = nextLine(text, at);
  }
  for (std::size_t units = 0; at < text.size() && !isLineEnd(text[at]); ++at) {
    if (units >= position.character && !isContinuationByte(text[at])) {
      break;
    }
    units += unitsOf(text[at], encoding);
  }
  return at;
}

LineIndex::LineIndex(std::string_view text, Encoding encoding) : text_(text), encoding_(encoding), starts_{0} {
  for (std::size_t end = lineEnd(text, 0); end < text.size(); end = lineEnd(text, starts_.back())) {
    starts_.push_back(static_cast<Offset>(end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
  }
}

std::size_t LineIndex::lineOf(Offset offset) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin()) - 1;
}

std::size_t LineIndex::widthOf(Span span) const {
  std::size_t width = 0;
  for (const char byte : span.in(text_)) {
    width += unitsOf(byte, encoding_);
  }
  return width;
}

TextPosition LineIndex::positionOf(Offset offset) const {
  const std::size_t line = lineOf(offset);
  return {line, widthOf({starts_[line], offset})};
}

Offset LineIndex::offsetOf(TextPosition position) const {
  const std::size_t start = position.line < starts_.size() ? starts_[position.line] : text_.size();
  return static_cast<Offset>(start + offsetIn(text_.substr(start), {0, position.character}, encoding_));
}

}  // namespace neurosis::server
