// Between byte offsets and the protocol's lines and characters.
#pragma once

#include <compare>

#include "neurosis/lines.hpp"

namespace neurosis::server {

/// What a position's `character` counts: bytes, UTF-16 units or code points.
enum class Encoding : std::uint8_t { Utf8, Utf16, Utf32 };

std::string_view nameOf(Encoding encoding);

/// Both count from 0.
struct TextPosition {
  std::size_t line = 0;
  std::size_t character = 0;

  auto operator<=>(const TextPosition&) const = default;
};

struct TextRange {
  TextPosition start;
  TextPosition end;
};

inline bool isContinuationByte(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

/// Walks from the start of the text. A position past the end of its line, or of the text, means that end.
std::size_t offsetIn(std::string_view text, TextPosition position, Encoding encoding);

/// For many positions in one text, which must be UTF-8 and outlive this.
class LineIndex {
 public:
  LineIndex(std::string_view text, Encoding encoding);

  std::string_view text() const { return text_; }
  std::size_t count() const { return starts_.size(); }
  Offset startOf(std::size_t line) const { return starts_[line]; }
  std::size_t lineOf(Offset offset) const;
  /// How many of the encoding's units this part of the text has.
  std::size_t widthOf(Span span) const;

  TextPosition positionOf(Offset offset) const;
  Offset offsetOf(TextPosition position) const;
  Span spanOf(TextRange range) const { return {offsetOf(range.start), offsetOf(range.end)}; }

 private:
  std::string_view text_;
  Encoding encoding_;
  std::vector<Offset> starts_;
};

}  // namespace neurosis::server
