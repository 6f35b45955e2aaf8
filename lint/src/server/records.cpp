#include "server/records.hpp"

#include <algorithm>
#include <numeric>

#include "neurosis/number.hpp"

namespace neurosis::server {
namespace {

/// The reader's lines start after a byte order mark.
std::size_t afterByteOrderMark(std::string_view text, Offset lineStart) {
  return lineStart == 0 && text.starts_with(byteOrderMark) ? byteOrderMark.size() : lineStart;
}

}  // namespace

std::optional<LineRecord> recordOn(const Document& document, Offset lineStart) {
  const std::string_view text = document.text;
  const std::size_t end = lineEnd(text, lineStart);
  const auto isHere = [&](std::optional<Offset> start) { return start && *start >= lineStart && *start < end; };
  if (isHere(document.versionLine) || isHere(document.countsLine)) {
    return LineRecord{isHere(document.versionLine) ? &versionRecord : &countsRecord};
  }
  for (const Section section : allSections) {
    const Column<Offset>& starts = document.sections[section].lines;
    if (const auto start = std::ranges::lower_bound(starts, lineStart); start != starts.end() && isHere(*start)) {
      return LineRecord{&recordOf(section), section, static_cast<Index>(start - starts.begin())};
    }
  }
  if (!document.countsLine || lineStart < *document.countsLine || !parseInteger(fieldAt(text, lineStart, 0))) {
    return std::nullopt;
  }
  const Column<Offset>& points = document.sections[Section::Points].lines;
  const Column<Offset>& triangles = document.sections[Section::Triangles].lines;
  const bool isBelowPoints = points.empty() || points.back() < lineStart;
  const bool isTriangle = isBelowPoints && ((!triangles.empty() && triangles.front() < lineStart) ||
                                            !fieldAt(text, lineStart, pointFields.size()).empty());
  const Section section = isTriangle ? Section::Triangles : Section::Points;
  return LineRecord{&recordOf(section), section};
}

std::vector<Span> fieldsOn(const Document& document, Offset lineStart, const LineRecord& line) {
  std::string_view rest = lineAt(document.text, afterByteOrderMark(document.text, lineStart));
  if (line.section == Section::Textures) {
    return {spanOf(document.text, rest)};
  }
  std::vector<Span> fields;
  fields.reserve(line.record->fields.size());
  while (!rest.empty() && fields.size() < line.record->fields.size()) {
    fields.push_back(spanOf(document.text, takeField(rest)));
  }
  return fields;
}

std::vector<Index> recordsWithin(const Document& document, Section section, Span span) {
  const Column<Offset>& starts = document.sections[section].lines;
  const auto first = std::ranges::lower_bound(starts, span.begin);
  std::vector<Index> records(static_cast<std::size_t>(std::lower_bound(first, starts.end(), span.end) - first));
  std::iota(records.begin(), records.end(), static_cast<Index>(first - starts.begin()));
  return records;
}

std::optional<Section> sectionNamedBy(const Record& record, std::size_t field) {
  if (&record != &triangleRecord) {
    return std::nullopt;
  }
  if (field == field::texture) {
    return Section::Textures;
  }
  return field >= field::firstCorner && field < field::firstUv ? std::optional(Section::Points) : std::nullopt;
}

}  // namespace neurosis::server
