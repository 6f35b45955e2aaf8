#include "reader/line_shape.hpp"

#include <algorithm>

#include "neurosis/number.hpp"

namespace neurosis::reader {
namespace {

bool hasExtension(std::string_view field) {
  const std::size_t dot = field.rfind('.');
  if (dot == std::string_view::npos) {
    return false;
  }
  const std::string_view extension = field.substr(dot + 1);
  return extension.size() >= 2 && extension.size() <= 5 && isLetter(extension[0]) && isLetter(extension[1]);
}

}  // namespace

bool startsComment(std::string_view field) {
  return field.starts_with('#') || field.starts_with("//") || field.starts_with("/*") || field.starts_with(';') ||
         field == "--" || field == "%";
}

LineShape lineShapeAt(std::string_view text, Offset line) {
  LineShape shape;
  shape.text = lineAt(text, line);
  shape.isComment = startsComment(shape.text);
  shape.number = parseInteger(fieldAt(shape.text, 0, 0));
  std::size_t beforeComment = 0;
  bool inComment = false;
  std::string_view rest = shape.text;
  for (std::string_view field = takeField(rest); !field.empty(); field = takeField(rest)) {
    ++shape.fields;
    inComment = inComment || startsComment(field);
    if (!inComment) {
      ++beforeComment;
      const bool isInteger = parseInteger(field).has_value();
      shape.numbers += static_cast<std::size_t>(isInteger || parseReal(field).spelling != RealSpelling::NoNumber);
      shape.integers += static_cast<std::size_t>(isInteger);
    }
    shape.isFileName = hasExtension(field);
    shape.holdsFileName = shape.holdsFileName || shape.isFileName;
  }
  const bool mostlyDigits = std::ranges::count_if(shape.text, isDigit) > std::ranges::count_if(shape.text, isLetter);
  shape.isNumeric = !shape.isComment && !shape.isFileName && (shape.numbers * 2 > beforeComment || mostlyDigits);
  return shape;
}

LineShape lineShapeOf(std::string_view text, const Piece& piece) {
  LineShape shape = lineShapeAt(text, piece.offset);
  Offset line = piece.offset;
  for (Index part = 1; piece.isOdd() && part < piece.count; ++part) {
    line = static_cast<Offset>(nextFilledLine(text, line));
    const LineShape next = lineShapeAt(text, line);
    shape.number = piece.number;
    shape.fields += next.fields;
    shape.numbers += next.numbers;
    shape.integers += next.integers;
  }
  return shape;
}

std::string rejoined(std::string_view text, std::string_view first, std::string_view second) {
  const bool areNeighbours = lineAt(text, nextLine(text, spanOf(text, first).end)).data() == second.data();
  return areNeighbours ? std::string(first).append(second) : std::string();
}

bool spellsRecord(std::string_view line, const Record& record) {
  return std::ranges::all_of(record.fields, [&](const Field& field) { return fitsField(takeField(line), field); }) &&
         takeField(line).empty();
}

bool fitsField(std::string_view text, const Field& field) {
  return field.type == FieldType::Integer ? parseInteger(text).has_value()
                                          : parseReal(text).spelling != RealSpelling::NoNumber;
}

std::size_t nextFilledLine(std::string_view text, std::size_t line) {
  do {
    line = nextLine(text, line);
  } while (line < text.size() && lineAt(text, line).empty());
  return line;
}

}  // namespace neurosis::reader
