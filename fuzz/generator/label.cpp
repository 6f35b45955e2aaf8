#include "generator/label.hpp"

#include <algorithm>
#include <cmath>

#include "generator/draft.hpp"
#include "generator/spelling.hpp"
#include "generator/values.hpp"
#include "neurosis/number.hpp"

namespace neurosis::generator {
namespace {

/// Why a label applies, if it does.
using Reason = std::optional<std::string_view>;

constexpr std::size_t mostPlainRecords = 100;
constexpr std::size_t mostPlainBytes = 16384;
constexpr std::int32_t mostPlainMesh = 3;
constexpr float mostPlainCoordinate = 1000;

bool isPlainDigits(std::string_view digits, std::size_t most) {
  return !digits.empty() && digits.size() <= most && std::ranges::all_of(digits, isDigit);
}

bool isPlainNumber(std::string_view number) {
  number.remove_prefix(number.starts_with('-') && number != "-0" ? 1 : 0);
  const std::string_view whole = number.substr(0, number.find('.'));
  return isPlainDigits(whole, 4) && (whole.size() == 1 || whole[0] != '0') &&
         (whole == number || isPlainDigits(number.substr(whole.size() + 1), 6));
}

Reason openLayout(std::string_view text, const Draft& draft) {
  if (text != withLineEnds(text, "\n") && text != withLineEnds(text, "\r\n")) {
    return "lone CR or mixed line ends";
  }
  const std::string unixText = withLineEnds(text, "\n");
  bool oddBlanks = !draft.preface.empty() || unixText.ends_with("\n\n") || unixText.ends_with(' ');
  for (const std::string_view blanks : {"\t", "  ", " \n", "\n ", "\n\n\n"}) {
    oddBlanks = oddBlanks || unixText.find(blanks) != std::string::npos;
  }
  for (const std::vector<Line>& lines : draft.lines.values) {
    for (std::size_t index = 0; index + 1 < lines.size(); ++index) {
      oddBlanks = oddBlanks || std::ranges::count(lines[index].ending, '\n') > 1;
    }
  }
  return oddBlanks ? Reason("blanks or blank lines where the example has none") : std::nullopt;
}

Reason openSpelling(const Draft& draft) {
  bool plain = draft.version.text == formatVersionText;
  Draft::forEachLine(draft, [&](const Line& line, const Record& record) {
    for (std::size_t index = 0; index < record.fields.size(); ++index) {
      plain = plain && isPlainNumber(line.field(index));
    }
  });
  return plain ? std::nullopt : Reason("a number spelled unlike the example's");
}

Reason openValues(const Model& model) {
  for (std::size_t index = 0; index < model.textures.size(); ++index) {
    if (model.textures[index] != plainName(index)) {
      return "a texture name unlike the example's";
    }
  }
  for (const Point& point : model.points) {
    if (std::ranges::any_of(point, [](float value) { return std::abs(value) > mostPlainCoordinate; })) {
      return "a far coordinate";
    }
  }
  for (std::size_t index = 0; index < model.triangles.size(); ++index) {
    const auto [texture, mesh, corners, uvs] = model.triangles[index];
    if (mesh < 0 || mesh > mostPlainMesh) {
      return "a negative or high mesh index";
    }
    if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0]) {
      return "a triangle that repeats a point";
    }
    if (std::ranges::min(uvs) < 0 || std::ranges::max(uvs) > 1) {
      return "a texture coordinate outside 0 to 1";
    }
  }
  return std::nullopt;
}

Reason whatIsOpen(const Document& document) {
  const Model& model = document.model;
  if (model.textures.size() > mostPlainTextures || model.points.size() > mostPlainRecords ||
      model.triangles.size() > mostPlainRecords || document.text.size() > mostPlainBytes) {
    return "a size that a loader may set a limit below";
  }
  if (model.triangles.empty()) {
    return "no triangles";
  }
  const Draft draft = Draft::of(document.text);
  for (const Reason& reason : {openValues(model), openLayout(document.text, draft), openSpelling(draft)}) {
    if (reason) {
      return reason;
    }
  }
  return std::nullopt;
}

/// The most values that any loader could find in the text, even one that splits `1,2`, `1-2` or `1.2.3`.
std::int64_t mostValuesIn(std::string_view text) {
  std::int64_t values = 0;
  std::int64_t points = 0;
  char previous = ' ';
  for (const char byte : text) {
    const bool afterSpace = isBlank(previous) || isLineEnd(previous);
    const bool isSpace = isBlank(byte) || isLineEnd(byte);
    const bool isSeparator = !isSpace && !isDigit(byte) && !isLetter(byte) && byte != '.';
    points = afterSpace || isSeparator ? 0 : points;
    points += byte == '.' ? 1 : 0;
    values += !isSpace && (afterSpace || isSeparator || (byte == '.' && points > 1)) ? 1 : 0;
    previous = byte;
  }
  return values;
}

/// Whether the one error is a last line that is right as far as it goes.
bool isCutInLastLine(const Document& document) {
  const std::string_view text = document.text.substr(0, document.text.find_last_not_of(" \t\r\n") + 1);
  const std::size_t start = text.find_last_of("\r\n") + 1;
  const Line line{std::string(text.substr(start))};
  const Record& record = document.sections[Section::Triangles].declared == 0 ? pointRecord : triangleRecord;
  for (std::size_t index = 0; index < std::min(line.fieldCount(), record.fields.size()); ++index) {
    if (record.fields[index].type == FieldType::Integer && !line.integer(index)) {
      return false;
    }
  }
  return document.errors.count() == 1 && document.errors.sorted().front().diagnostic.span.begin >= start;
}

Reason brokenCounts(const Document& document) {
  auto needed = static_cast<std::int64_t>(versionFields.size() + countsFields.size());
  const std::int64_t values = mostValuesIn(document.text);
  if (values < needed) {
    return "no version and counts";
  }
  for (const Section section : allSections) {
    const std::int64_t declared = document.sections[section].declared.value_or(0);
    if (declared < 0) {
      return "a negative count";
    }
    needed += declared * std::max<std::int64_t>(1, std::ssize(recordOf(section).fields));
  }
  // Where fscanf wants an integer it splits `1.5` into 1 and .5, and so falls back into step after a short loss.
  const auto slack = static_cast<std::int64_t>((pointFields.size() - 1) * document.errors.count());
  if (values >= needed || (values + slack >= needed && !isCutInLastLine(document))) {
    return std::nullopt;
  }
  return document.errors[FormatRule::Syntax].count > 0 ? "a record with a field missing"
                                                       : "fewer records than the counts promise";
}

/// An error in one field. Lenient loaders read `1.5x` as 1.5, so only a word is sure to be no number.
Reason brokenField(const Document& document, const FormatError& error) {
  const std::string_view text = error.diagnostic.span.in(document.text);
  const std::string_view word = text.substr(text.starts_with('-') ? 1 : 0);
  const bool isWord = !word.empty() && std::ranges::all_of(word, isLetter);
  switch (error.rule) {
    case FormatRule::PointReference:
      return text.starts_with('-') ? "a negative point reference" : "a point reference past the last point";
    case FormatRule::TextureIndex:
      return text.starts_with('-') ? "a texture index below -1" : "a texture index past the last texture";
    case FormatRule::NonFinite:
      return isWord ? Reason("NaN or infinity as a value") : std::nullopt;
    case FormatRule::Version:
      return isWord || parseReal(text).value > formatVersion + 0.05F ? Reason("an unknown version") : std::nullopt;
    case FormatRule::Syntax: {
      const std::array start{error.diagnostic.span.begin};
      const Offset lineStart = locate(document.text, start)[0].lineStart;
      const Line line{std::string(lineAt(document.text, lineStart))};
      const std::size_t fields = line.fieldCount();
      // A word after the last field, or on a line of its own, may pass for a comment.
      const bool isRow = line.integer(field::number) && (fields == pointFields.size() || fields == mostFields);
      return isWord && isRow ? Reason("a word in place of a number") : std::nullopt;
    }
    default:
      return std::nullopt;
  }
}

Reason whatIsBroken(const Document& document) {
  const FormatErrors& errors = document.errors;
  if (errors[FormatRule::LfsPointer].count > 0) {
    return "no version and counts";
  }
  if (const Reason reason = brokenCounts(document)) {
    return reason;
  }
  // Beside an error of another kind, what a field stands for depends on how a loader recovers.
  const std::vector<FormatError> kept = errors.sorted();
  return errors[kept.front().rule].count == errors.count() ? brokenField(document, kept.front()) : std::nullopt;
}

}  // namespace

Label labelOf(const Document& document, bool plainImages) {
  if (document.errors.empty()) {
    const Reason open = plainImages ? whatIsOpen(document) : "an unusual, damaged or missing image";
    return {open ? Expectation::Either : Expectation::Accept, open.value_or("a valid model written like the example")};
  }
  const Reason broken = whatIsBroken(document);
  return {broken ? Expectation::Reject : Expectation::Either, broken.value_or("a flaw that a loader may overlook")};
}

}  // namespace neurosis::generator
