// Where the points end and the triangles begin, and which lines belong to neither.
#include <fmt/format.h>

#include <algorithm>

#include "neurosis/number.hpp"
#include "reader/reading.hpp"
#include "reader/syntax.hpp"

namespace neurosis::reader {
namespace {

bool isLoneRow(const Piece& piece) {
  return !piece.isOdd() && piece.count == 1;
}

/// A model that follows a whole one is one mistake, however many lines it has.
std::optional<Offset> cutOffSecondModel(Reading& reading) {
  const std::span<Piece> body = reading.body;
  for (std::size_t index = 1; index + 2 < body.size(); ++index) {
    if (!body[index - 1].holds(Section::Triangles) || !body[index].isOdd() ||
        !lineShapeOf(reading.text, body[index]).isVersion() || !lineShapeOf(reading.text, body[index + 1]).isCounts()) {
      continue;
    }
    const auto rest = body.subspan(index);
    const auto firstRow = std::ranges::find_if_not(rest, &Piece::isOdd);
    if (firstRow != rest.end() && firstRow->holds(Section::Points) && firstRow->number == 0) {
      reading.body = body.first(index);
      return body[index].offset;
    }
  }
  return std::nullopt;
}

/// Whether the rows around `pieces[begin, end)` leave just this number out of the section.
bool fillsGap(std::span<const Piece> pieces, std::size_t begin, std::size_t end, Section section, std::int64_t number) {
  if (end < pieces.size() && pieces[end].holds(section)) {
    return pieces[end].number == number + 1;
  }
  if (begin > 0 && pieces[begin - 1].holds(section)) {
    return pieces[begin - 1].nextNumber() == number;
  }
  return number == 0 && end == pieces.size();
}

/// How many lines from `begin` on hold the fields of one record of the section, as `2 20` above `10 0` do; else 0.
std::size_t fragmentsAt(const Reading& reading, std::size_t begin, Section section, std::int32_t number) {
  const Record& record = recordOf(section);
  std::size_t fields = 0;
  std::size_t end = begin;
  bool takesRow = false;
  for (; end < reading.body.size() && fields < record.fields.size(); ++end) {
    // Four fields of a triangle can pass for a point.
    const Piece& piece = reading.body[end];
    const bool mayBeFragment = isLoneRow(piece) && piece.holds(Section::Points) && section == Section::Triangles;
    if (!piece.isOdd() && !mayBeFragment) {
      return 0;
    }
    takesRow = takesRow || !piece.isOdd();
    std::string_view rest = reading.text.substr(piece.offset);
    for (std::string_view field = takeField(rest); !field.empty(); field = takeField(rest), ++fields) {
      if (fields > record.fields.size() ||
          !fitsField(field, record.fields[std::min(fields, record.fields.size() - 1)])) {
        return 0;
      }
    }
  }
  // One field too many means a break inside a number. That, like taking a row, needs the numbering to agree.
  const bool isExact = fields == record.fields.size() && !takesRow;
  const bool joins = end - begin > 1 && fields >= record.fields.size() &&
                     (isExact || fillsGap(reading.body, begin, end, section, number));
  return joins ? end - begin : 0;
}

/// The record that starts at this piece, if it is wrapped over several lines.
std::optional<Piece> wrappedRecordAt(const Reading& reading, std::size_t index) {
  const std::span<const Piece> body = reading.body;
  const Offset offset = body[index].offset;
  const std::optional<std::int32_t> number = parseInteger(fieldAt(reading.text, offset, 0));
  if (!number || index + 1 == body.size() || body[index].count > 1 || body[index + 1].count > 1) {
    return std::nullopt;
  }
  // A break inside a number, such as `1` above `2 20 10 0` for point 12, or `3e` above `-2`.
  const std::string whole =
      rejoined(reading.text, lineAt(reading.text, offset), lineAt(reading.text, body[index + 1].offset));
  for (const Section section : {Section::Triangles, Section::Points}) {
    if (!body[index].holds(section) && spellsRecord(whole, recordOf(section))) {
      const std::int32_t wholeNumber = *parseInteger(fieldAt(whole, 0, field::number));
      if (fillsGap(body, index, index + 2, section, wholeNumber)) {
        return Piece{.offset = offset, .count = 2, .number = wholeNumber};
      }
    }
    if (const std::size_t lines = fragmentsAt(reading, index, section, *number); lines > 0) {
      return Piece{.offset = offset, .count = static_cast<Index>(lines), .number = *number};
    }
  }
  return std::nullopt;
}

void joinWrappedRecords(Reading& reading) {
  std::size_t kept = 0;
  for (std::size_t index = 0; index < reading.body.size(); ++kept) {
    const std::optional<Piece> wrapped = wrappedRecordAt(reading, index);
    reading.body[kept] = wrapped.value_or(reading.body[index]);
    index += wrapped ? wrapped->count : 1;
  }
  reading.body = reading.body.first(kept);
}

bool startsTriangles(std::span<const Piece> body, std::size_t index) {
  return index < body.size() && body[index].holds(Section::Triangles) && body[index].number == 0;
}

/// The last place for the split that leaves the fewest well-formed rows in the wrong section.
std::size_t cheapestSplit(std::span<const Piece> body) {
  std::size_t best = 0;
  std::int64_t cost = 0;
  std::int64_t lowest = 0;
  for (std::size_t index = 0; index < body.size(); ++index) {
    if (!body[index].isOdd()) {
      cost += body[index].holds(Section::Points) ? -std::int64_t{body[index].count} : body[index].count;
    }
    // On a tie, the triangles start at triangle 0, else at the earlier place.
    if (cost < lowest || (cost == lowest && (best == index || startsTriangles(body, index + 1)))) {
      lowest = cost;
      best = index + 1;
    }
  }
  return best;
}

/// Three points on one line have twelve fields: `5 -20 -10 10 6 20 10 10 7 20 -10 10`, just above triangle 0.
bool isThreeJoinedPoints(const Reading& reading, std::size_t index) {
  const std::span<const Piece> body = reading.body;
  return index > 0 && startsTriangles(body, index + 1) && isLoneRow(body[index]) &&
         body[index].number == body[index - 1].nextNumber() &&
         body[index].number < reading.document.sections[Section::Points].declared;
}

/// A first triangle that was cut after four fields reads as a second point 0: `0 0 0 5`, just below the points.
bool isCutFirstTriangle(const Reading& reading, std::size_t index) {
  const std::span<const Piece> body = reading.body;
  return index > 0 && body[index - 1].holds(Section::Points) && isLoneRow(body[index]) && body[index].number == 0 &&
         lineShapeOf(reading.text, body[index]).isAllIntegers();
}

/// Whether a damaged line, where `nextPoint` could stand, is more like a triangle.
bool looksLikeTriangle(const LineShape& line, std::int64_t nextPoint) {
  const bool isLong = line.numbers * 2 > triangleFields.size();
  if (nextPoint == 0) {
    // Both would be numbered 0. A line of joined points has four numbers for each.
    return isLong && line.numbers % pointFields.size() != 0;
  }
  // `0 0 0 5 4` starts the numbers again. A long line with the next point's number is points that were joined.
  return line.number == 0 || (isLong && line.number != nextPoint);
}

/// Damaged lines between the last good point and the first good triangle are points, until the point count is reached
/// or one looks like a triangle. If no triangle is missing, they all stay with the points.
std::size_t findFirstTriangle(const Reading& reading) {
  const std::span<const Piece> body = reading.body;
  const auto& sections = reading.document.sections;
  const std::size_t split = cheapestSplit(body);
  if (split < body.size() ? body[split].number == 0 : sections[Section::Triangles].declared == 0) {
    return split;
  }
  if (isThreeJoinedPoints(reading, split)) {
    return split + 1;
  }
  std::size_t damaged = split;
  while (damaged > 0 && body[damaged - 1].isOdd()) {
    --damaged;
  }
  if (damaged > 0 && isCutFirstTriangle(reading, damaged - 1)) {
    return damaged - 1;
  }
  std::int64_t nextPoint = damaged > 0 ? body[damaged - 1].nextNumber() : 0;
  for (; damaged < split && nextPoint != sections[Section::Points].declared; ++damaged) {
    const LineShape line = lineShapeOf(reading.text, body[damaged]);
    if (looksLikeTriangle(line, nextPoint)) {
      break;
    }
    nextPoint += static_cast<std::int64_t>(line.isNumeric);
  }
  return damaged;
}

/// The last point and the first triangle may share a line. Its spare fields then count for the other section.
void shareBoundary(Reading& reading) {
  const auto roomIn = [&](const Piece& piece, Section own, Section other) {
    const LineShape line = lineShapeOf(reading.text, piece);
    const std::size_t spare = line.fields - std::min(line.fields, recordOf(own).fields.size());
    const std::size_t width = recordOf(other).fields.size();
    return line.isNumeric ? static_cast<std::int64_t>((spare + 1) / width) : 1;
  };
  const std::span<Piece> points = reading.piecesOf(Section::Points);
  const std::span<Piece> triangles = reading.piecesOf(Section::Triangles);
  if (!points.empty() && points.back().isOdd()) {
    reading.spareBefore[Section::Triangles] += roomIn(points.back(), Section::Points, Section::Triangles);
  }
  if (!triangles.empty() && triangles.front().isOdd()) {
    reading.spareAfter[Section::Points] += roomIn(triangles.front(), Section::Triangles, Section::Points);
  }
}

/// Reports the lines of a section that are not its rows.
class DamageWalk {
 public:
  DamageWalk(Reading& reading, Section section)
      : reading_(reading), section_(section), pieces_(reading.piecesOf(section)) {}

  void run() {
    while (next_ < pieces_.size()) {
      Piece& piece = pieces_[next_++];
      if (piece.holds(section_)) {
        expected_ = piece.nextNumber();
        continue;
      }
      const LineShape line = lineShapeOf(reading_.text, piece);
      // A row of the other shape with this section's next number is that record, with too few or too many fields.
      if (isLoneRow(piece) && piece.number == expected_ && !expectedRowFollows() &&
          (section_ == Section::Points || line.isAllIntegers())) {
        piece.kind = Piece::Kind::Odd;
      }
      if (piece.isOdd()) {
        reportOdd(piece, line);
      } else {
        reportMisplaced(piece);
      }
    }
  }

 private:
  bool expectedRowFollows() const {
    return next_ < pieces_.size() && pieces_[next_].holds(section_) && pieces_[next_].number == expected_;
  }

  /// `2 20 10 0.0` above `00000`. A lone number that the section lacks is a record that was cut instead.
  bool endsRowAbove(const LineShape& line) const {
    if (line.fields > 1 || next_ < 2 || !pieces_[next_ - 2].holds(section_) ||
        (line.number == expected_ && !expectedRowFollows())) {
      return false;
    }
    const Piece& above = pieces_[next_ - 2];
    const std::string_view row = lineAt(reading_.text, reading_.scan.lineOf(above, above.count - 1));
    return spellsRecord(rejoined(reading_.text, row, line.text), recordOf(section_));
  }

  void reportMisplaced(const Piece& run) {
    std::size_t rows = run.count;
    while (next_ < pieces_.size() && pieces_[next_].kind == run.kind) {
      rows += pieces_[next_++].count;
    }
    reading_.report(FormatRule::Syntax, [&] { return describeMisplaced(reading_.text, run, rows); });
  }

  /// Words, or a lone number, unless the line starts with the number of the next record.
  bool isStray(const LineShape& line) const {
    const bool isShort = line.fields == 1 && line.numbers == 1 && line.number != expected_;
    return (!line.isNumeric && line.number != expected_) || isShort;
  }

  void reportOdd(const Piece& piece, const LineShape& line) {
    const std::string_view text = reading_.text;
    const Record& record = recordOf(section_);
    noteTextureName(line);
    if (piece.count > 1) {
      reading_.report(FormatRule::Syntax, [&] { return describeWrapped(text, piece, record); });
      ++expected_;
    } else if (line.holdsFileName && line.numbers >= pointFields.size() && !line.number) {
      reading_.report(FormatRule::Syntax, [&] {
        return Diagnostic{reading_.spanOf(line.text),
                          fmt::format("a texture's name and a {} share this line", record.name), "",
                          "break the line after the name: each record has a line of its own"};
      });
    } else if (endsRowAbove(line)) {
      reading_.report(FormatRule::Syntax, [&] { return describeLoneDigits(text, line, pieces_[next_ - 2]); });
    } else if (isStray(line)) {
      const std::size_t following = skipStrayLines();
      reading_.report(FormatRule::Syntax, [&] { return describeStray(text, line, place(piece), following); });
    } else {
      reading_.report(FormatRule::Syntax, [&] { return describeDamage(text, line, record, expected_); });
      expected_ = line.number == expected_ || line.fields <= record.fields.size() ? expected_ + 1 : expected_;
    }
  }

  /// A pasted block of text is one mistake.
  std::size_t skipStrayLines() {
    const std::size_t first = next_;
    for (; next_ < pieces_.size() && pieces_[next_].isOdd() && pieces_[next_].count == 1; ++next_) {
      const LineShape line = lineShapeOf(reading_.text, pieces_[next_]);
      if (!isStray(line)) {
        break;
      }
      noteTextureName(line);
    }
    return next_ - first;
  }

  void noteTextureName(const LineShape& line) {
    reading_.spareAfter[Section::Textures] += static_cast<std::int64_t>(line.holdsFileName);
  }

  std::string place(const Piece& piece) const {
    const std::string_view name = recordOf(section_).name;
    if (&piece == pieces_.data() && next_ < pieces_.size()) {
      return fmt::format("before the {}s", name);
    }
    if (next_ < pieces_.size()) {
      return fmt::format("among the {}s", name);
    }
    return pieces_.data() + next_ == reading_.body.data() + reading_.body.size() ? "at the end of the model"
                                                                                 : "after the points";
  }

  Reading& reading_;
  Section section_;
  std::span<Piece> pieces_;
  std::size_t next_ = 0;
  std::int64_t expected_ = 0;
};

bool endsInsideRow(const Reading& reading) {
  if (reading.body.empty() || !reading.body.back().isOdd() || reading.body.back().count > 1) {
    return false;
  }
  const LineShape line = lineShapeOf(reading.text, reading.body.back());
  const Section section = reading.firstTriangle < reading.body.size() ? Section::Triangles : Section::Points;
  return lineEnd(reading.text, reading.body.back().offset) == reading.text.size() ||
         (line.isNumeric && line.fields < recordOf(section).fields.size());
}

}  // namespace

void splitSections(Reading& reading) {
  const std::optional<Offset> secondModel = cutOffSecondModel(reading);
  if (std::ranges::any_of(reading.body, &Piece::isOdd)) {
    joinWrappedRecords(reading);
  }
  reading.firstTriangle = findFirstTriangle(reading);
  DamageWalk(reading, Section::Points).run();
  DamageWalk(reading, Section::Triangles).run();
  shareBoundary(reading);
  reading.endsInsideRow = endsInsideRow(reading);
  if (secondModel) {
    reading.report(FormatRule::Syntax, [&] {
      return Diagnostic{reading.spanOf(lineAt(reading.text, *secondModel)), "a second model starts here", "",
                        "a file holds one model: move the rest to a file of its own, or remove it"};
    });
  }
}

}  // namespace neurosis::reader
