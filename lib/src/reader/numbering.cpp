// Whether each row's number is its position.
#include <fmt/format.h>

#include <algorithm>

#include "neurosis/text.hpp"
#include "reader/reading.hpp"

namespace neurosis {

void Numbering::add(std::int32_t number, Index first, Index count) {
  runs_.push_back({number, std::int64_t{number} + count, first});
}

void Numbering::seal() {
  std::ranges::stable_sort(runs_, {}, &Run::begin);
  // What an earlier run covers moves to the repeats, so that both lists are sorted and without overlap.
  std::vector<Run> distinct;
  for (Run run : runs_) {
    if (!distinct.empty() && run.begin < distinct.back().end) {
      const std::int64_t shared = std::min(run.end, distinct.back().end);
      if (!repeated_.empty() && run.begin <= repeated_.back().end) {
        repeated_.back().end = std::max(repeated_.back().end, shared);
      } else {
        repeated_.push_back({run.begin, shared, run.first});
      }
      run = {shared, run.end, static_cast<Index>(run.first + shared - run.begin)};
    }
    if (run.begin < run.end) {
      distinct.push_back(run);
    }
  }
  runs_ = std::move(distinct);
}

const Numbering::Run* Numbering::runWith(const std::vector<Run>& runs, std::int64_t number) {
  const auto run = std::ranges::upper_bound(runs, number, {}, &Run::end);
  return run != runs.end() && run->begin <= number ? &*run : nullptr;
}

std::optional<Index> Numbering::find(std::int64_t number) const {
  const Run* run = runWith(runs_, number);
  return run ? std::optional(static_cast<Index>(run->first + number - run->begin)) : std::nullopt;
}

bool Numbering::repeats(std::int64_t number) const {
  return runWith(repeated_, number) != nullptr;
}

namespace reader {
namespace {

/// The most records that a damaged line, or a row of the other shape, could have been.
std::int64_t roomIn(const Reading& reading, const Piece& piece, Section section) {
  if (!piece.isOdd()) {
    return piece.count == 1 ? 1 : 0;
  }
  const std::size_t width = recordOf(section).fields.size();
  return static_cast<std::int64_t>(std::max<std::size_t>(1, (lineShapeOf(reading.text, piece).fields + 1) / width));
}

/// The first run whose number is not the one expected.
struct Fault {
  std::size_t piece;
  std::int64_t expected;
};

struct Tally {
  std::int64_t rows = 0;
  /// Rows that stand in the other section, or in the header.
  std::int64_t elsewhere = 0;
  /// How many records the damaged lines may stand for: all of them, and those after the last good row.
  std::int64_t spare = 0;
  std::int64_t spareAtEnd = 0;
  /// How many of the latter stand on lines that carry the next numbers.
  std::int64_t damagedAtEnd = 0;
  std::int64_t nextNumber = 0;
  std::optional<Fault> fault;
};

Tally tallySection(const Reading& reading, Section section) {
  Tally tally;
  Numbering misplaced;
  const Section other = section == Section::Points ? Section::Triangles : Section::Points;
  for (const std::span<const Piece> outside :
       {std::span<const Piece>(reading.rowsInHeader), std::span<const Piece>(reading.piecesOf(other))}) {
    for (const Piece& piece : outside) {
      if (piece.holds(section)) {
        misplaced.add(piece.number, piece.first, piece.count);
        tally.elsewhere += piece.count;
      }
    }
  }
  misplaced.seal();

  const std::span<const Piece> pieces = reading.piecesOf(section);
  tally.spare = tally.spareAtEnd = reading.spareBefore[section];
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    const Piece& piece = pieces[index];
    if (!piece.holds(section)) {
      const std::int64_t room = roomIn(reading, piece, section);
      tally.spare += room;
      tally.spareAtEnd += room;
      tally.damagedAtEnd +=
          piece.isOdd() && lineShapeOf(reading.text, piece).number == tally.nextNumber + tally.damagedAtEnd ? room : 0;
      continue;
    }
    const bool gapIsExplained =
        piece.number > tally.nextNumber && (tally.spareAtEnd > 0 || misplaced.find(tally.nextNumber));
    if (piece.number != tally.nextNumber && !gapIsExplained && !tally.fault) {
      tally.fault = Fault{index, tally.nextNumber};
    }
    tally.rows += piece.count;
    tally.nextNumber = piece.nextNumber();
    tally.spareAtEnd = 0;
    tally.damagedAtEnd = 0;
  }
  tally.spare += reading.spareAfter[section];
  tally.spareAtEnd += reading.spareAfter[section] + (misplaced.find(tally.nextNumber) ? tally.elsewhere : 0);
  return tally;
}

/// The number on the first row with this number, among these pieces.
std::optional<Span> findNumber(const Reading& reading, std::span<const Piece> pieces, Section section,
                               std::int64_t number) {
  for (const Piece& piece : pieces) {
    if (piece.holds(section) && number >= piece.number && number < piece.nextNumber()) {
      const Offset line = reading.scan.lineOf(piece, static_cast<Index>(number - piece.number));
      return reading.spanOf(fieldAt(reading.text, line, field::number));
    }
  }
  return std::nullopt;
}

Diagnostic describeFault(const Reading& reading, Section section, const Tally& tally) {
  const std::span<const Piece> pieces = reading.piecesOf(section);
  const auto [at, expected] = *tally.fault;
  const Piece& piece = pieces[at];
  const std::span<const Piece> later = pieces.subspan(at + 1);
  const std::string_view name = recordOf(section).name;
  const std::string_view references = section == Section::Points ? ", and the triangles that use them" : "";
  const bool countAgrees = reading.document.sections[section].declared == tally.rows;
  const auto next = std::ranges::find(later, piece.kind, &Piece::kind);
  const bool onlyThisOne = piece.count == 1 && (next == later.end() ? countAgrees : next->number == expected + 1);

  Diagnostic error{.span = reading.spanOf(fieldAt(reading.text, piece.offset, field::number)),
                   .label = fmt::format("expected {}", expected)};
  const std::optional<Span> moved = findNumber(reading, later, section, expected);
  const std::optional<Span> earlier = findNumber(reading, pieces.first(at), section, piece.number);
  if (onlyThisOne && !moved) {
    error.message = fmt::format("{} {} is numbered {}", name, expected, piece.number);
    error.help = fmt::format("change the number to {}: {}s are numbered in order from 0", expected, name);
  } else if (earlier) {
    error.message = fmt::format("{} {} is repeated", name, piece.number);
    error.help = fmt::format("remove the repeated line; if it is a new {0}, renumber the {0}s{1}", name, references);
    error.related = {{*earlier, fmt::format("the first {} {}", name, piece.number)}};
  } else if (moved) {
    error.message = fmt::format("{0} {1} comes before {0} {2}: a line was moved", name, piece.number, expected);
    error.help = fmt::format("put the {}s back in the order of their numbers", name);
    error.related = {{*moved, fmt::format("{} {} is here", name, expected)}};
  } else if (expected == 0 && (piece.number < 0 || countAgrees)) {
    error.message = fmt::format("the {}s are numbered from {}, but must start at 0", name, piece.number);
    error.help = fmt::format("renumber the {}s{}", name, references);
  } else {
    const bool one = piece.number <= expected + 1;
    error.message = one ? fmt::format("{0} {1} is missing: this line is {0} {2}", name, expected, piece.number)
                        : fmt::format("{0}s {1} to {2} are missing: this line is {0} {3}", name, expected,
                                      piece.number - 1, piece.number);
    error.help =
        fmt::format("restore the missing line{}, or renumber the later {}s{}", one ? "" : "s", name, references);
  }
  return error;
}

}  // namespace

void checkNumbering(Reading& reading, Section section) {
  SectionLayout& layout = reading.document.sections[section];
  Index position = 0;
  for (const Piece& piece : reading.body) {
    if (piece.holds(section)) {
      layout.numbering.add(piece.number, position, piece.count);
      position += piece.count;
    }
  }
  layout.numbering.seal();

  const Tally tally = tallySection(reading, section);
  RecordCount& present = reading.present[section];
  if (!tally.fault) {
    present = {tally.nextNumber, tally.nextNumber + tally.spareAtEnd, {}};
    present.likely = tally.nextNumber + tally.damagedAtEnd;
    return;
  }
  layout.inOrder = false;
  present = {tally.rows,
             tally.rows + tally.elsewhere + tally.spare,
             {tally.nextNumber, layout.numbering.end()},
             tally.spareAtEnd};
  reading.report(FormatRule::IndexOrder, [&] {
    Diagnostic error = describeFault(reading, section, tally);
    Index index = 0;
    for (const Piece* piece = reading.body.data(); piece != &reading.piecesOf(section)[tally.fault->piece]; ++piece) {
      index += piece->holds(section) ? piece->count : 0;
    }
    (section == Section::Points ? error.elements.points : error.elements.triangles) = {index};
    return error;
  });
}

}  // namespace reader
}  // namespace neurosis
