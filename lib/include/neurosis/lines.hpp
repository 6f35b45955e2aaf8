// Lines and fields of a text, by byte offset.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "neurosis/grammar.hpp"

namespace neurosis {

using Offset = std::uint32_t;

/// Bytes from `begin` up to, not including, `end`.
struct Span {
  Offset begin = 0;
  Offset end = 0;

  std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
  bool operator==(const Span&) const = default;
};

/// Where `part`, a view into `text`, stands.
inline Span spanOf(std::string_view text, std::string_view part) {
  const auto begin = static_cast<Offset>(part.data() - text.data());
  return {begin, static_cast<Offset>(begin + part.size())};
}

/// The first CR or LF from `from` on, else the end of the text.
std::size_t lineEnd(std::string_view text, std::size_t from);

/// The start of the line after the one that `from` is in, else the end of the text.
std::size_t nextLine(std::string_view text, std::size_t from);

/// The line that starts at `start`, less its leading and trailing blanks.
std::string_view lineAt(std::string_view text, std::size_t start);

inline void skipBlanks(std::string_view& rest) {
  while (!rest.empty() && isBlank(rest.front())) {
    rest.remove_prefix(1);
  }
}

/// Removes the next field from the front of `rest` and returns it. Empty at the end of the line.
inline std::string_view takeField(std::string_view& rest) {
  skipBlanks(rest);
  std::size_t end = 0;
  while (end < rest.size() && !isBlank(rest[end]) && !isLineEnd(rest[end])) {
    ++end;
  }
  const std::string_view field(rest.begin(), rest.begin() + end);
  rest.remove_prefix(end);
  return field;
}

/// A field of the line that starts at `start`. Empty if the line is shorter.
std::string_view fieldAt(std::string_view text, std::size_t start, std::size_t field);

/// Lines and columns count from 1. A column is a code point or a byte that is not UTF-8; a byte order mark is none.
struct Position {
  std::uint32_t line = 1;
  std::uint32_t column = 1;
  Offset lineStart = 0;
};

/// The positions of `offsets`, which may come in any order, in one pass over the text.
std::vector<Position> locate(std::string_view text, std::span<const Offset> offsets);

}  // namespace neurosis
