// The version and the counts.
#include <fmt/format.h>

#include "neurosis/number.hpp"
#include "neurosis/text.hpp"
#include "reader/reading.hpp"
#include "reader/syntax.hpp"

namespace neurosis::reader {
namespace {

/// The lines that hold the version or the counts, as positions among the top lines. More than one if it is wrapped.
struct HeaderRecord {
  std::size_t first = 0;
  std::size_t lines = 1;

  std::size_t end() const { return first + lines; }
};

struct Header {
  std::vector<LineShape> lines;
  std::optional<HeaderRecord> version{};
  std::optional<HeaderRecord> counts{};

  bool sharesOneLine() const { return version && counts && version->first == counts->first; }
};

float firstValue(std::string_view line) {
  return parseReal(takeField(line)).value;
}

/// The lines before the first run of rows, up to the one after the first good counts line.
std::vector<LineShape> topLines(const Reading& reading) {
  std::vector<LineShape> lines;
  for (const Piece& piece : reading.body.first(std::min(reading.body.size(), longestHeader))) {
    if (piece.count > 1 || (lines.size() > 1 && lines[lines.size() - 2].isCounts())) {
      break;
    }
    lines.push_back(lineShapeAt(reading.text, piece.offset));
  }
  return lines;
}

/// What a line and the next read as without the break between them. Empty if they are not neighbours.
std::string rejoinedAt(const Reading& reading, const Header& header, std::size_t index) {
  return index + 1 < header.lines.size()
             ? rejoined(reading.text, header.lines[index].text, header.lines[index + 1].text)
             : "";
}

/// `0.5 1 8 10`.
bool isVersionThenCounts(const LineShape& line) {
  return line.fields == 1 + countsFields.size() && line.integers == countsFields.size() &&
         firstValue(line.text) == formatVersion;
}

/// `0.51 8 10` or `0.5,1 8 10`.
bool isVersionGluedToCounts(const LineShape& line) {
  std::string_view rest = line.text;
  if (!rest.starts_with(formatVersionText) && !rest.starts_with("0,5")) {
    return false;
  }
  rest.remove_prefix(formatVersionText.size());
  return spellsRecord(rest.substr(rest.starts_with(',') || rest.starts_with(';') ? 1 : 0), countsRecord);
}

/// From most to least likely: `0.5`, `0.5 # version`, `0.4`, `version 0.5`, `O.6`, anything else.
int versionLikeness(const LineShape& line) {
  const bool rightValue = firstValue(line.text) == formatVersion;
  if (line.isVersion()) {
    return rightValue ? 5 : 3;
  }
  if (line.text.find(formatVersionText) != std::string_view::npos && line.numbers < countsFields.size()) {
    return rightValue ? 4 : 2;
  }
  return line.isNumeric && line.fields < countsFields.size() ? 1 : 0;
}

std::optional<HeaderRecord> findVersion(const Reading& reading, const Header& header) {
  const std::span<const LineShape> above =
      std::span(header.lines).first(header.counts ? header.counts->first : header.lines.size());
  if (above.empty()) {
    // `1 8 10` above `0.5`.
    const bool isBelow =
        header.lines.size() > 1 && header.lines[1].isVersion() && firstValue(header.lines[1].text) == formatVersion;
    return isBelow ? std::optional(HeaderRecord{1}) : std::nullopt;
  }
  // `0.` above `5`.
  if (above.size() > 1 && rejoinedAt(reading, header, 0) == formatVersionText) {
    return HeaderRecord{0, 2};
  }
  return HeaderRecord{static_cast<std::size_t>(std::ranges::max_element(above, {}, versionLikeness) - above.begin())};
}

/// A break inside the first or last count leaves a line that passes for the counts: `1` above `2 8 10` where there are
/// 12 textures, or `1 8 1` above `0` where there are 10 triangles.
HeaderRecord withBrokenOffDigits(const Reading& reading, const Header& header) {
  const std::size_t at = header.counts->first;
  if (header.version && at > header.version->end() && spellsRecord(rejoinedAt(reading, header, at - 1), countsRecord)) {
    return {at - 1, 2};
  }
  const std::string longer = rejoinedAt(reading, header, at);
  const bool isRight = spellsRecord(longer, countsRecord) &&
                       parseInteger(fieldAt(longer, 0, countField(Section::Triangles))) == reading.scan.triangleCount;
  return {at, isRight ? 2U : 1U};
}

/// Whether a line that stands where the counts belong was meant as them, and not as the first texture or point.
bool looksLikeCounts(const LineShape& line, const Piece& piece) {
  if (!piece.isOdd()) {
    // `1 8 10 4` also reads as a point.
    return line.isAllIntegers();
  }
  if (line.isFileName) {
    // `1 8 10paddle.bmp`, but not `oak 01.bmp`.
    return line.integers >= countsFields.size() || (line.number && line.integers + 1 == countsFields.size());
  }
  // `1 8`, `1,8,10` or `1 texture, 8 points, 10 triangles`.
  return line.isNumeric || std::ranges::count_if(line.text, isDigit) >= std::ssize(countsFields);
}

/// For a text without a good counts line.
std::optional<HeaderRecord> findDamagedCounts(const Reading& reading, const Header& header) {
  const std::size_t at = header.version->end();
  if (at >= header.lines.size() || !looksLikeCounts(header.lines[at], reading.body[at])) {
    return std::nullopt;
  }
  // Wrapped between the counts: `1 8` above `10`.
  std::size_t integers = 0;
  for (std::size_t next = at; next < header.lines.size() && header.lines[next].isAllIntegers(); ++next) {
    integers += header.lines[next].integers;
    if (integers == countsFields.size()) {
      return HeaderRecord{at, next + 1 - at};
    }
  }
  // Wrapped inside one: `1 8` above `00 10`.
  return HeaderRecord{at, spellsRecord(rejoinedAt(reading, header, at), countsRecord) ? 2U : 1U};
}

/// Nothing if the text shows fewer than two of a version, the counts and a well-formed row.
std::optional<Header> findHeader(const Reading& reading) {
  Header header{topLines(reading)};
  const bool hasRows = reading.scan.pointCount + reading.scan.triangleCount > 0;
  const auto findLine = [&](const auto& test) {
    const auto index = static_cast<std::size_t>(std::ranges::find_if(header.lines, test) - header.lines.begin());
    return index < header.lines.size() ? std::optional(HeaderRecord{index}) : std::nullopt;
  };
  header.counts = findLine([](const LineShape& line) { return line.isCounts() || isVersionThenCounts(line); });
  if (!header.counts && hasRows) {
    header.counts = findLine(isVersionGluedToCounts);
  }
  if (header.counts && !header.lines[header.counts->first].isCounts()) {
    header.version = header.counts;
    return header;
  }
  header.version = findVersion(reading, header);
  const bool hasVersion = header.version && header.lines[header.version->first].isVersion();
  if (std::ranges::count(std::array{hasVersion, header.counts.has_value(), hasRows}, true) < 2) {
    return std::nullopt;
  }
  header.counts = header.counts ? withBrokenOffDigits(reading, header) : findDamagedCounts(reading, header);
  return header;
}

/// Takes the record's lines from the body, as one piece.
Piece takeRecord(Reading& reading, const HeaderRecord& record) {
  const Piece piece{.offset = reading.body.front().offset, .count = static_cast<Index>(record.lines)};
  reading.body = reading.body.subspan(record.lines);
  return piece;
}

void readVersion(Reading& reading, const Header& header) {
  const Piece piece = takeRecord(reading, *header.version);
  const LineShape& line = header.lines[header.version->first];
  const Span span = reading.spanOf(line.text);
  reading.document.versionLine = piece.offset;
  const std::string help = fmt::format("a model starts with the line `{}`", formatVersionText);
  const bool rightValue = firstValue(line.text) == formatVersion;
  const std::string_view value = fieldAt(line.text, 0, 0).substr(0, 64);
  if (header.sharesOneLine()) {
    reading.report(FormatRule::Syntax, [&] {
      return Diagnostic{span, "the version and the counts share this line", "",
                        "break the line after the version: each record has a line of its own"};
    });
  } else if (piece.count > 1) {
    reading.report(FormatRule::Syntax, [&] { return describeWrapped(reading.text, piece, versionRecord); });
  } else if (header.counts && header.counts->first < header.version->first) {
    reading.report(FormatRule::Version,
                   [&] { return Diagnostic{span, "the version stands after the counts", "", help}; });
  } else if ((line.fields > 1 && rightValue) || (line.isNumeric && printable(value) != value)) {
    reading.report(FormatRule::Syntax, [&] { return describeDamage(reading.text, line, versionRecord); });
  } else if (!rightValue) {
    reading.report(FormatRule::Version, [&] {
      return Diagnostic{span, fmt::format("the version is {}, but must be {}", quote(line.text), formatVersionText), "",
                        help + "; the rest was checked as that version"};
    });
  }
}

void readCounts(Reading& reading, const Header& header) {
  const Piece piece = takeRecord(reading, *header.counts);
  const LineShape& line = header.lines[header.counts->first];
  if (piece.count > 1) {
    reading.report(FormatRule::Syntax, [&] { return describeWrapped(reading.text, piece, countsRecord); });
  } else if (!line.isCounts()) {
    reading.report(FormatRule::Syntax, [&] { return describeDamage(reading.text, line, countsRecord); });
    // The first texture or point may have been joined to the line.
    reading.spareBefore[Section::Textures] += static_cast<std::int64_t>(line.holdsFileName);
    reading.spareBefore[Section::Points] += static_cast<std::int64_t>(line.numbers >= pointFields.size());
  } else {
    reading.document.countsLine = piece.offset;
    for (const Section section : allSections) {
      reading.document.sections[section].declared = parseInteger(fieldAt(line.text, 0, countField(section)));
    }
  }
}

/// A block of stray lines is one error. A name or a row among them may be one that its section lacks.
void readStrayLines(Reading& reading, std::span<const LineShape> lines, std::string_view place) {
  for (const LineShape& line : lines) {
    reading.spareBefore[Section::Textures] += static_cast<std::int64_t>(line.isFileName);
    if (!reading.body.front().isOdd()) {
      reading.rowsInHeader.push_back(reading.body.front());
    }
    reading.takeLine();
  }
  if (!lines.empty()) {
    reading.report(FormatRule::Syntax, [&] { return describeStray(reading.text, lines[0], place, lines.size() - 1); });
  }
}

/// Whether the line after the header is sure to have no syntax error of its own.
bool bodyStartsWell(const Reading& reading) {
  if (reading.body.empty()) {
    return false;
  }
  const Piece& first = reading.body.front();
  const LineShape line = lineShapeAt(reading.text, first.offset);
  return first.isOdd() ? !line.isNumeric && !line.isComment : first.holds(Section::Points) && first.count > 1;
}

void reportMissingVersion(Reading& reading, const LineShape& counts) {
  reading.report(FormatRule::Version, [&] {
    return Diagnostic{reading.spanOf(counts.text), "the version line is missing", "it belongs above the counts",
                      fmt::format("add `{}` as the first line", formatVersionText)};
  });
}

void reportMissingCounts(Reading& reading, const LineShape& lineAbove) {
  reading.report(FormatRule::Syntax, [&] {
    const bool above = bodyStartsWell(reading);
    const std::string_view line = above ? lineAt(reading.text, reading.body.front().offset) : lineAbove.text;
    return Diagnostic{reading.spanOf(line), "the counts line is missing",
                      above ? "it belongs above this line" : "it belongs below this line",
                      "after the version, add a line with the numbers of textures, points and triangles"};
  });
}

}  // namespace

bool readHeader(Reading& reading) {
  const std::optional<Header> header = findHeader(reading);
  if (!header) {
    return false;
  }
  const auto& [lines, version, counts] = *header;
  if (!version) {
    reportMissingVersion(reading, lines[0]);
    readCounts(reading, *header);
    return true;
  }
  if (counts && counts->first < version->first) {
    readCounts(reading, *header);
    readVersion(reading, *header);
    return true;
  }
  readStrayLines(reading, std::span(lines).first(version->first), "before the version");
  readVersion(reading, *header);
  if (!counts) {
    reportMissingCounts(reading, lines[version->end() - 1]);
  } else if (!header->sharesOneLine()) {
    readStrayLines(reading, std::span(lines).first(counts->first).subspan(version->end()), "before the counts");
    readCounts(reading, *header);
  }
  return true;
}

}  // namespace neurosis::reader
