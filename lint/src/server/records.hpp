// What stands on a line of a model.
#pragma once

#include "neurosis/reader.hpp"

namespace neurosis::server {

struct LineRecord {
  const Record* record;
  /// Nothing for the version and the counts.
  std::optional<Section> section{};
  /// Nothing for a row that could not be read, such as one that is still being typed.
  std::optional<Index> index{};
};

/// `lineStart` is where a line starts. Nothing for a blank line, and for one that does not even start like a row.
std::optional<LineRecord> recordOn(const Document& document, Offset lineStart);

/// The record's fields, in order. A texture has one, its name.
std::vector<Span> fieldsOn(const Document& document, Offset lineStart, const LineRecord& line);

/// The records of a section whose lines start within the span.
std::vector<Index> recordsWithin(const Document& document, Section section, Span span);

/// The section that a field of a triangle refers to, if it does.
std::optional<Section> sectionNamedBy(const Record& record, std::size_t field);

}  // namespace neurosis::server
