// The words of `syntax` errors.
#pragma once

#include "reader/line_shape.hpp"

namespace neurosis::reader {

/// Why a line that was meant as `record` is not one. `expected` is the number that a row in its place would have.
Diagnostic describeDamage(std::string_view text, const LineShape& line, const Record& record,
                          std::optional<std::int64_t> expected = std::nullopt);

/// For a line that is no record at all, and the `following` such lines after it. `place` reads "among the points".
Diagnostic describeStray(std::string_view text, const LineShape& line, std::string_view place,
                         std::size_t following = 0);

Diagnostic describeWrapped(std::string_view text, const Piece& piece, const Record& record);

/// For a line that would go on from the last number of the row above it.
Diagnostic describeLoneDigits(std::string_view text, const LineShape& line, const Piece& rowsAbove);

/// For well-formed rows that stand in the other section.
Diagnostic describeMisplaced(std::string_view text, const Piece& run, std::size_t rows);

}  // namespace neurosis::reader
