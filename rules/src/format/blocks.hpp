// Files whose numbers start again, where each block of triangles belongs to one block of points.
#pragma once

#include <optional>
#include <vector>

#include "format/renumbering.hpp"

namespace neurosis::rules {

/// Rows whose numbers rise by one.
struct Block {
  /// The position of the first, and the number on its line.
  Index first;
  std::int32_t number;
  Index count;

  std::int64_t endNumber() const { return std::int64_t{number} + count; }
  bool has(std::int32_t other) const { return other >= number && other < endNumber(); }
};

using Blocks = PerSection<std::vector<Block>>;

/// The triangles of each model, or of each side of a conflict.
using Parts = std::vector<std::vector<Index>>;

Blocks blocksOf(const Document& document);

std::vector<Index> positionsFrom(Index first, std::size_t count);

/// One more than the highest point or texture that these triangles use.
Index reachOf(const Model& model, Section section, std::span<const Index> triangles);

/// A side that split an old triangle also changed that triangle to use its new point. Such a triangle goes from the
/// first part, which starts with the old triangles, to the side whose added triangles it borders at that point. False
/// if one borders none or several.
bool assignChangedTriangles(const Model& model, Index oldTriangles, std::int32_t oldPoints, Parts& parts);

/// Whether a triangle of the block has the same values as the first with its number, which it may be itself.
bool isCopiedTriangle(const Document& document, const Block& block, Index offset);

/// The repair, if the numbers alone show a pasted model or as both sides of a merge conflict.
std::optional<Renumbering> joinBlocks(const Document& document, Blocks blocks);

}  // namespace neurosis::rules
