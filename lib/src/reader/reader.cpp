#include "neurosis/reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "neurosis/number.hpp"
#include "reader/reading.hpp"

namespace neurosis {
namespace reader {

Offset Reading::takeLine() {
  Piece& piece = body.front();
  const Offset line = piece.offset;
  if (piece.count == 1) {
    body = body.subspan(1);
  } else {
    piece = {piece.kind, piece.suspect, scan.lineOf(piece, 1), piece.count - 1, piece.first + 1, piece.number + 1};
  }
  return line;
}

namespace {

/// Closes the gaps that rows leave which turned out to be names or damaged lines.
template <typename T>
void keepRows(const Reading& reading, Section section, Column<T>& column) {
  Index kept = 0;
  for (const Piece& piece : reading.body) {
    if (piece.holds(section)) {
      if (piece.first != kept) {
        std::copy_n(column.begin() + piece.first, piece.count, column.begin() + kept);
      }
      kept += piece.count;
    }
  }
  column.resize(kept);
}

void moveRowsToDocument(Reading& reading) {
  Scan& scan = reading.scan;
  keepRows(reading, Section::Points, scan.points);
  keepRows(reading, Section::Points, scan.pointLines);
  keepRows(reading, Section::Triangles, scan.triangles.texture);
  keepRows(reading, Section::Triangles, scan.triangles.mesh);
  keepRows(reading, Section::Triangles, scan.triangles.corners);
  keepRows(reading, Section::Triangles, scan.triangles.uvs);
  keepRows(reading, Section::Triangles, scan.triangleLines);
  Document& document = reading.document;
  document.model.points = std::move(scan.points);
  document.model.triangles = std::move(scan.triangles);
  document.sections[Section::Points].lines = std::move(scan.pointLines);
  document.sections[Section::Triangles].lines = std::move(scan.triangleLines);
}

Document refusal(std::string_view text, const ReadOptions& options) {
  Document document;
  document.text = text;
  document.errors = FormatErrors(options.limitPerRule);
  document.isModel = false;
  return document;
}

Document refuse(std::string_view text, const ReadOptions& options, const FormatError& error) {
  Document document = refusal(text, options);
  document.errors[error.rule].report([&] { return error.diagnostic; });
  return document;
}

std::vector<Offset> conflictMarkers(const Reading& reading) {
  std::vector<Offset> markers;
  for (const Piece& piece : reading.body) {
    if (piece.isOdd() && reading.text.substr(piece.offset).starts_with("<<<<<<<")) {
      markers.push_back(piece.offset);
    }
  }
  return markers;
}

Document refuseConflicts(std::string_view text, const ReadOptions& options, std::span<const Offset> markers) {
  Document document = refusal(text, options);
  for (const Offset marker : markers) {
    document.errors[FormatRule::MergeConflict].report([&] {
      return Diagnostic{spanOf(text, lineAt(text, marker)), "a merge conflict was left in this file", "it starts here",
                        "keep one side, remove the <<<<<<<, ======= and >>>>>>> lines, and check again"};
    });
  }
  return document;
}

/// Counts, numbering and references cannot be judged on a part of the text, so only the lines' own errors are kept.
Document refuseFlood(Reading& reading, const ReadOptions& options) {
  Document document = refusal(reading.text, options);
  for (const FormatRule rule : {FormatRule::Encoding, FormatRule::Version, FormatRule::Syntax}) {
    document.errors[rule] = std::move(reading.document.errors[rule]);
  }
  document.errors[FormatRule::TooLarge].report([&] {
    return Diagnostic{
        reading.spanOf(lineAt(reading.text, *reading.scan.stop)),
        fmt::format("over {} lines are damaged, stray or out of order, so checking stopped here", spareOddLines), "",
        "mend or remove the lines that do not belong, and check again"};
  });
  return document;
}

bool fitsGrammar(const FormatErrors& errors) {
  return errors[FormatRule::Version].count + errors[FormatRule::Syntax].count +
             errors[FormatRule::CountMismatch].count ==
         0;
}

}  // namespace
}  // namespace reader

Document read(std::string_view text, const ReadOptions& options) {
  if (text.size() >= fileSizeLimit) {
    return refuseTooLarge(text.size());
  }
  const std::size_t start = text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
  if (const auto error = reader::refuseByStart(text.substr(start))) {
    return reader::refuse(text, options, *error);
  }

  reader::Reading reading;
  reading.text = text;
  reading.scan = reader::scan(text, start, options);
  reading.body = reading.scan.pieces;
  Document& document = reading.document;
  document.text = text;
  document.errors = FormatErrors(options.limitPerRule);
  if (start > 0) {
    reading.report(FormatRule::Encoding, [&] {
      return Diagnostic{{0, static_cast<Offset>(start)},
                        "the file starts with a UTF-8 byte order mark",
                        "",
                        "save it as UTF-8 without the mark: a loader finds these three bytes in place of the version"};
    });
  }

  const std::vector<Offset> markers = reader::conflictMarkers(reading);
  const bool isModel = reader::readHeader(reading);
  if (isModel) {
    reader::readTextures(reading);
    reader::splitSections(reading);
    reader::checkNumbering(reading, Section::Points);
    reader::checkNumbering(reading, Section::Triangles);
    reader::checkCounts(reading);
  }
  if (!markers.empty() && !(isModel && reader::fitsGrammar(document.errors))) {
    return reader::refuseConflicts(text, options, markers);
  }
  if (!isModel) {
    return reader::refuse(text, options, {FormatRule::NotAModel, reader::describeNotAModel(text.substr(start))});
  }
  if (reading.scan.stop) {
    return reader::refuseFlood(reading, options);
  }
  reader::moveRowsToDocument(reading);
  reader::checkValues(reading);
  reader::checkReferences(reading, options.jobs);
  return std::move(document);
}

bool Document::isWhole() const {
  return isModel && errors.count() == errors[FormatRule::Encoding].count + errors[FormatRule::DecimalComma].count;
}

Span Document::recordSpan(Section section, Index index) const {
  return spanOf(text, lineAt(text, sections[section].lines[index]));
}

Span Document::fieldSpan(Section section, Index index, std::size_t field) const {
  return spanOf(text, fieldAt(text, sections[section].lines[index], field));
}

Span Document::countSpan(Section section) const {
  return spanOf(text, fieldAt(text, *countsLine, countField(section)));
}

std::string Document::nameOf(Section section, Index index) const {
  const std::int64_t number = section == Section::Textures
                                  ? std::int64_t{index}
                                  : std::int64_t{*parseInteger(fieldSpan(section, index, field::number).in(text))};
  return fmt::format("{} {}", recordOf(section).name, number);
}

}  // namespace neurosis
