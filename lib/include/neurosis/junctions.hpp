// Where one side of a seam is split and the other is not.
#pragma once

#include <optional>
#include <vector>

#include "neurosis/mesh.hpp"

namespace neurosis {

/// A point within an open edge.
struct Junction {
  Index point;
  /// The point's own triangle, which has an open edge along the other's.
  Index triangle;
  OpenSide host;
};

struct Junctions {
  /// One for each place, in rising order of their points.
  std::vector<Junction> found{};
  /// If the search reached its limit: the first point that it could not judge.
  std::optional<Index> stoppedAt{};
};

/// Edges go by the places of their points. `mesh` must be the model's.
Junctions findJunctions(const Model& model, MeshAnalysis& mesh, unsigned jobs);

}  // namespace neurosis
