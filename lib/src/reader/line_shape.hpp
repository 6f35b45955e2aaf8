#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "reader/scan.hpp"

namespace neurosis::reader {

/// Further down than this many lines, a lone number or three integers are no sign of a header.
inline constexpr std::size_t longestHeader = 200;

/// What a line looks like, with no regard to where it stands.
struct LineShape {
  /// Less leading and trailing blanks.
  std::string_view text;
  std::size_t fields = 0;
  /// The fields that are numbers of any kind, up to a comment.
  std::size_t numbers = 0;
  std::size_t integers = 0;
  /// The first field, if it is an integer.
  std::optional<std::int32_t> number;
  bool isComment = false;
  /// It ends as a file's name does.
  bool isFileName = false;
  bool holdsFileName = false;
  /// More like a row that went wrong than like words.
  bool isNumeric = false;

  bool isVersion() const { return fields == versionFields.size() && numbers == fields && !isFileName; }
  bool isAllIntegers() const { return integers == fields; }
  bool isCounts() const { return fields == countsFields.size() && isAllIntegers(); }
};

LineShape lineShapeAt(std::string_view text, Offset line);

/// For a wrapped record, the shape of its lines together, with the record's number.
LineShape lineShapeOf(std::string_view text, const Piece& piece);

/// The two as one text, if `second` is on the very next line. Otherwise empty. Both are lines of `text`.
std::string rejoined(std::string_view text, std::string_view first, std::string_view second);

/// Whether the line has just the record's fields, each a number of its type.
bool spellsRecord(std::string_view line, const Record& record);

/// Whether the text is a number of the field's type, in any spelling that is known.
bool fitsField(std::string_view text, const Field& field);

bool startsComment(std::string_view field);

/// The start of the first line after `line` that is not blank, else the end of the text.
std::size_t nextFilledLine(std::string_view text, std::size_t line);

}  // namespace neurosis::reader
