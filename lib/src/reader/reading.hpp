// The second pass: the state that its steps share, and the steps in the order in which they run.
#pragma once

#include <span>

#include "reader/line_shape.hpp"
#include "reader/scan.hpp"

namespace neurosis::reader {

/// How many records the text holds for a section. Damaged lines make it a range.
struct RecordCount {
  std::int64_t least = 0;
  std::int64_t most = 0;
  /// With an `index-order` error, the totals that the rows' own numbers imply: 8 where point 2 of 8 was deleted.
  std::vector<std::int64_t> explained;
  /// How many records the damaged lines at the section's end may stand for.
  std::int64_t spareAtEnd = 0;
  /// The total for messages: the least, plus the damaged lines at the end that carry the next numbers.
  std::int64_t likely = 0;

  bool allows(std::int64_t count) const {
    const auto explains = [&](std::int64_t total) { return count >= total && count <= total + spareAtEnd; };
    return (count >= least && count <= most) || std::ranges::any_of(explained, explains);
  }
};

struct Reading {
  std::string_view text;
  Scan scan;
  Document document;

  /// The pieces that the header and the textures have not taken.
  std::span<Piece> body;
  /// Where the triangles start in `body`.
  std::size_t firstTriangle = 0;

  /// Well-formed rows that stand above the counts, or above a texture.
  std::vector<Piece> rowsInHeader;
  /// Damaged lines outside a section that may stand for its first records, or for its last.
  PerSection<std::int64_t> spareBefore;
  PerSection<std::int64_t> spareAfter;
  PerSection<RecordCount> present;
  /// The last line is a row that stops early, which explains any count that is too high.
  bool endsInsideRow = false;

  std::span<Piece> piecesOf(Section section) const {
    return section == Section::Points ? body.first(firstTriangle) : body.subspan(firstTriangle);
  }

  /// Takes the body's first line, whatever its shape, and returns where it starts.
  Offset takeLine();

  Span spanOf(std::string_view part) const { return neurosis::spanOf(text, part); }

  template <typename Describe>
  void report(FormatRule rule, Describe&& describe) {
    document.errors[rule].report(describe);
  }
};

/// The error that stands for a whole file, if its first bytes call for one.
std::optional<FormatError> refuseByStart(std::string_view text);
Diagnostic describeNotAModel(std::string_view text);

/// False if the text shows too little of a model.
bool readHeader(Reading& reading);
void readTextures(Reading& reading);
/// Joins wrapped records, finds where the triangles start, and reports each line that is no row of its section.
void splitSections(Reading& reading);
void checkNumbering(Reading& reading, Section section);
void checkCounts(Reading& reading);
/// These two run once the rows are in the document.
void checkValues(Reading& reading);
void checkReferences(Reading& reading, unsigned jobs);

}  // namespace neurosis::reader
