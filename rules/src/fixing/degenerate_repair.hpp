// How a triangle without area can go without opening the surface.
#pragma once

#include <optional>

#include "neurosis/fixes.hpp"

namespace neurosis {

struct DegenerateRepair {
  /// The neighbour across the long edge is split at the middle point, and this triangle becomes one of its halves.
  struct Turn {
    Index neighbour;
    /// The neighbour's corner at which it starts along the long edge.
    std::size_t corner;
    std::int32_t middle;
  };

  Index triangle;
  /// Without a turn, the triangle is removed.
  std::optional<Turn> turn{};
  /// Two of its points that are in one place, and become one so that the gap closes.
  std::optional<Repeat> merge{};

  void addTo(const Document& document, Fixes& fixes) const;
};

class DegenerateRepairs {
 public:
  DegenerateRepairs(const Model& model, MeshAnalysis& mesh) : model_(model), mesh_(mesh) {}

  /// Nothing if the triangle has to stay for now. No two repairs split the same neighbour.
  std::optional<DegenerateRepair> plan(Index triangle);

 private:
  std::optional<DegenerateRepair::Turn> planTurn(Index triangle, std::size_t apex);
  Selection& unsplittable();

  const Model& model_;
  MeshAnalysis& mesh_;
  std::optional<Selection> unsplittable_;
};

}  // namespace neurosis
