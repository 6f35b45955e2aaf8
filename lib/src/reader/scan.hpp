// The first pass: lines become runs of well-formed rows and a list of odd lines. It needs no context, and diagnoses
// nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "neurosis/reader.hpp"

namespace neurosis::reader {

/// The scan stops at a flood: more pieces than the model declares records, by this many.
inline constexpr std::size_t spareOddLines = 100'000;
/// Declared textures beyond this many do not raise that limit, since any line passes for a name.
inline constexpr std::size_t mostTextures = 1'000'000;

/// Rows of one shape with consecutive numbers, or an odd line. Blank lines belong to none.
struct Piece {
  enum class Kind : std::uint8_t { Points, Triangles, Odd };

  Kind kind = Kind::Odd;
  /// Its rows hold decimal commas or values that are not finite.
  bool suspect = false;
  /// Where its first line starts.
  Offset offset = 0;
  /// Lines. The second pass joins the odd lines of a wrapped record into one piece.
  Index count = 1;
  /// The first row's position among the rows of its shape, and its number.
  Index first = 0;
  std::int32_t number = 0;

  bool isOdd() const { return kind == Kind::Odd; }
  bool holds(Section section) const { return kind == kindOf(section); }
  Section section() const { return kind == Kind::Points ? Section::Points : Section::Triangles; }
  std::int64_t nextNumber() const { return std::int64_t{number} + count; }
  static Kind kindOf(Section section) { return section == Section::Points ? Kind::Points : Kind::Triangles; }
};

/// The columns are longer than what they hold until the scan is done.
struct Scan {
  Column<Point> points;
  Column<Offset> pointLines;
  Triangles triangles;
  Column<Offset> triangleLines;
  Index pointCount = 0;
  Index triangleCount = 0;
  std::vector<Piece> pieces;
  /// Where the scan stopped at a flood.
  std::optional<Offset> stop;

  void resize(std::size_t pointRows, std::size_t triangleRows);

  void addPiece(const Piece& piece) {
    if (!pieces.empty()) {
      Piece& last = pieces.back();
      if (last.kind == piece.kind && !piece.isOdd() && last.suspect == piece.suspect &&
          last.nextNumber() == piece.number) {
        last.count += piece.count;
        return;
      }
    }
    pieces.push_back(piece);
  }

  /// Takes in the point whose values were just stored at `pointCount`.
  void countPoint(Offset line, std::int32_t number, bool suspect) {
    pointLines[pointCount] = line;
    addPiece({Piece::Kind::Points, suspect, line, 1, pointCount++, number});
  }

  void countTriangle(Offset line, std::int32_t number, bool suspect) {
    triangleLines[triangleCount] = line;
    addPiece({Piece::Kind::Triangles, suspect, line, 1, triangleCount++, number});
  }

  Offset lineOf(const Piece& run, Index row) const {
    return (run.kind == Piece::Kind::Points ? pointLines : triangleLines)[run.first + row];
  }
};

/// Scans the lines from `start` on. The result is the same however the work is split.
Scan scan(std::string_view text, std::size_t start, const ReadOptions& options);

}  // namespace neurosis::reader
