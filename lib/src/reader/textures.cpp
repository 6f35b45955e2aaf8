// The texture list. Any line is a possible name, so the count and what follows decide where the list ends.
#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "neurosis/text.hpp"
#include "reader/reading.hpp"
#include "reader/syntax.hpp"

namespace neurosis::reader {
namespace {

/// Whether the declared number of lines, whatever they hold, is followed by row 0 or by just the declared rows.
bool declaredListFits(const Reading& reading) {
  const auto& sections = reading.document.sections;
  std::int64_t toSkip = sections[Section::Textures].declared.value_or(-1);
  if (toSkip < 0) {
    return false;
  }
  PerSection<std::int64_t> rows;
  bool first = true;
  for (const Piece& piece : reading.body) {
    const std::int64_t skipped = std::min<std::int64_t>(toSkip, piece.count);
    toSkip -= skipped;
    if (skipped == piece.count) {
      continue;
    }
    if (piece.isOdd() || (piece.holds(Section::Points) && rows[Section::Triangles] > 0)) {
      return false;
    }
    const Section leading = sections[Section::Points].declared == 0 ? Section::Triangles : Section::Points;
    if (first && piece.holds(leading) && piece.number + skipped == 0) {
      return true;
    }
    first = false;
    rows[piece.section()] += piece.count - skipped;
  }
  return toSkip == 0 && rows[Section::Points] == sections[Section::Points].declared &&
         rows[Section::Triangles] == sections[Section::Triangles].declared;
}

/// How sure it is that a line is not a texture's name.
enum class Doubt : std::uint8_t { None, Words, Comment, Numeric, Row };

Doubt doubtAbout(const LineShape& line) {
  if (line.isNumeric) {
    return line.numbers >= countsFields.size() ? Doubt::Row : Doubt::Numeric;
  }
  if (line.isComment) {
    return Doubt::Comment;
  }
  return line.isFileName ? Doubt::None : Doubt::Words;
}

std::int64_t highestTextureUsed(const Scan& scan) {
  return scan.triangles.empty() ? noTexture : std::ranges::max(scan.triangles.texture);
}

constexpr auto commonExtensions = std::to_array<std::string_view>({".bmp", ".png", ".jpg", ".jpeg", ".tga", ".dds"});

bool endsInCommonExtension(std::string_view name) {
  const std::string lower = asciiLower(name.substr(std::min(name.size(), name.rfind('.'))));
  return std::ranges::count(commonExtensions, lower) > 0;
}

/// `pad` above `dle.bmp`, `paddle.b` above `mp`, or `01` above `.bmp`. Not a heading, such as `Textures:`.
bool isWrappedName(std::string_view text, const LineShape& first, const LineShape& second) {
  return !first.isComment && !second.isComment && !first.text.ends_with(':') && !endsInCommonExtension(first.text) &&
         !(first.isFileName && second.isFileName) && (!first.isNumeric || !isLetter(second.text[0])) &&
         endsInCommonExtension(rejoined(text, first.text, second.text));
}

/// `a.bmp b.bmp`, or `a.bmpb.bmp`.
bool holdsTwoNames(const LineShape& line) {
  const std::string start = asciiLower(line.text.substr(0, line.text.rfind('.')));
  return line.isFileName && std::ranges::any_of(commonExtensions, [&](std::string_view extension) {
           return start.substr(0, start.size() - 1).find(extension) != std::string::npos;
         });
}

enum class Role : std::uint8_t { Name, Stray, WrappedName, RestOfName, TwoNames };

struct ListLine {
  LineShape shape;
  Doubt doubt;
  Role role = Role::Name;
};

/// The odd lines before the first row.
std::vector<ListLine> listLines(const Reading& reading) {
  std::vector<ListLine> lines;
  const std::span<const Piece> body = reading.body;
  for (std::size_t index = 0; index < body.size(); ++index) {
    // One row that has strayed above a name does not end the list.
    const bool strays = body[index].count == 1 &&
                        std::ssize(lines) < reading.document.sections[Section::Textures].declared &&
                        index + 1 < body.size() && lineShapeAt(reading.text, body[index + 1].offset).isFileName;
    if (!body[index].isOdd() && !strays) {
      break;
    }
    const LineShape shape = lineShapeAt(reading.text, body[index].offset);
    lines.push_back({shape, doubtAbout(shape)});
  }
  return lines;
}

/// A name that is wrapped, or two on one line, where that explains why the names differ from their count.
void markMisbrokenNames(const Reading& reading, std::vector<ListLine>& lines, std::int64_t declared) {
  const auto mayBeName = [](const ListLine& line) { return line.doubt != Doubt::Row && line.doubt != Doubt::Comment; };
  std::int64_t surplus = std::ranges::count_if(lines, mayBeName) - declared;
  const bool countSuffices = surplus > 0 && highestTextureUsed(reading.scan) < declared;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (surplus < 0 && mayBeName(lines[index]) && holdsTwoNames(lines[index].shape)) {
      lines[index].role = Role::TwoNames;
      ++surplus;
    } else if (surplus > 0 && countSuffices && index + 1 < lines.size() && mayBeName(lines[index]) &&
               isWrappedName(reading.text, lines[index].shape, lines[index + 1].shape)) {
      lines[index].role = Role::WrappedName;
      lines[++index].role = Role::RestOfName;
      --surplus;
    }
  }
}

/// While there are more lines than declared, the most doubtful are stray, from the last one up.
void markStrayLines(const Reading& reading, std::vector<ListLine>& lines, std::optional<std::int32_t> declared) {
  // Plain words are names too, unless the file names alone make up the count and no triangle needs more.
  const bool wordsAreSpare = declared && std::ranges::count(lines, Doubt::None, &ListLine::doubt) >= *declared &&
                             highestTextureUsed(reading.scan) < *declared;
  std::int64_t surplus = std::ssize(lines) - std::ranges::count(lines, Role::RestOfName, &ListLine::role) +
                         std::ranges::count(lines, Role::TwoNames, &ListLine::role) - std::max(0, declared.value_or(0));
  for (const Doubt doubt : {Doubt::Row, Doubt::Numeric, Doubt::Comment, Doubt::Words}) {
    for (std::size_t index = lines.size(); index-- > 0;) {
      ListLine& line = lines[index];
      if (line.role == Role::Name && line.doubt == doubt && (doubt == Doubt::Row || surplus > 0) &&
          (doubt != Doubt::Words || wordsAreSpare)) {
        line.role = Role::Stray;
        --surplus;
      }
    }
  }
}

/// The lines of the texture list, each with its role.
std::vector<ListLine> findList(const Reading& reading) {
  std::vector<ListLine> lines = listLines(reading);
  const std::optional<std::int32_t> declared = reading.document.sections[Section::Textures].declared;
  if (declared) {
    markMisbrokenNames(reading, lines, *declared);
  }
  markStrayLines(reading, lines, declared);
  // What follows the last name is left to the points.
  while (!lines.empty() && lines.back().role == Role::Stray) {
    lines.pop_back();
  }
  return lines;
}

/// For the first of `lines`, which is no good name.
Diagnostic describeListLine(const Reading& reading, std::span<const ListLine> lines) {
  const LineShape& line = lines[0].shape;
  if (lines[0].role == Role::WrappedName) {
    return {.span = reading.spanOf(line.text),
            .message = fmt::format("a texture's name seems to be wrapped over 2 lines: {} and {}", quote(line.text),
                                   quote(lines[1].shape.text)),
            .help = "join the lines; if this one is no part of the name, remove it",
            .related = {{reading.spanOf(lines[1].shape.text), "it goes on here"}}};
  }
  if (lines[0].role == Role::TwoNames) {
    return {.span = reading.spanOf(line.text),
            .message = fmt::format("two textures' names share this line: {}", quote(line.text)),
            .help = "break the line between them: each record has a line of its own"};
  }
  const auto end = std::ranges::find_if(lines, [](const ListLine& other) { return other.role != Role::Stray; });
  return describeStray(reading.text, line, "among the textures", static_cast<std::size_t>(end - lines.begin() - 1));
}

void addName(Reading& reading, Offset line) {
  reading.document.model.textures.emplace_back(lineAt(reading.text, line));
  reading.document.sections[Section::Textures].lines.push_back(line);
}

}  // namespace

void readTextures(Reading& reading) {
  if (declaredListFits(reading)) {
    for (std::int32_t left = *reading.document.sections[Section::Textures].declared; left > 0; --left) {
      addName(reading, reading.takeLine());
    }
    return;
  }
  const std::vector<ListLine> lines = findList(reading);
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const Role role = lines[index].role;
    const Piece piece = reading.body.front();
    reading.takeLine();
    if (role == Role::Name) {
      addName(reading, piece.offset);
    } else if (role != Role::Stray) {
      reading.spareBefore[Section::Textures] += role == Role::TwoNames ? 2 : 1;
    } else if (piece.isOdd()) {
      reading.spareBefore[Section::Points] += static_cast<std::int64_t>(lines[index].shape.isNumeric);
    } else {
      reading.rowsInHeader.push_back(piece);
    }
    const bool goesOnFromAbove =
        role == Role::RestOfName || (role == Role::Stray && index > 0 && lines[index - 1].role == role);
    if (role != Role::Name && !goesOnFromAbove) {
      reading.report(FormatRule::Syntax, [&] { return describeListLine(reading, std::span(lines).subspan(index)); });
    }
  }
}

}  // namespace neurosis::reader

namespace neurosis {

std::optional<Index> pastedTexture(const Document& document) {
  std::unordered_set<std::string_view> seen;
  for (const std::string& name : document.model.textures) {
    if (!seen.insert(name).second) {
      return static_cast<Index>(seen.size());
    }
  }
  return std::nullopt;
}

std::vector<std::string_view> possibleTextureNames(std::string_view text) {
  std::vector<std::string_view> names;
  // As many lines as the counts declare, and after those any up to the first well-formed point.
  std::optional<std::int64_t> declared;
  const std::size_t start = text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
  for (std::size_t at = start; at < text.size() && names.size() < reader::mostTextures + reader::spareOddLines;
       at = reader::nextFilledLine(text, at)) {
    const reader::LineShape line = reader::lineShapeAt(text, static_cast<Offset>(at));
    const bool isPoint = line.fields == pointFields.size() && line.numbers == line.fields && line.number;
    const bool isFirst = names.empty() || (names.size() == 1 && names[0].empty());
    const bool isDeclared = declared && (*declared)-- > 0;
    if (isDeclared || !isPoint) {
      names.push_back(line.text);
    } else if (declared) {
      break;
    }
    if (!declared && line.isCounts()) {
      // Counts on the first line may have the version below them.
      declared = std::int64_t{*line.number} + (isFirst ? 1 : 0);
    }
  }
  return names;
}

}  // namespace neurosis
