#pragma once

#include "mesh/sided_sets.hpp"
#include "neurosis/mesh.hpp"

namespace neurosis {

/// Sets of triangles joined across edges that exactly two use, neither of them degenerate. A back-to-back pair can
/// join only each other, and makes a patch that is neither flipped nor has a volume.
class Patches {
 public:
  Patches(const Model& model, const Adjacency& edges, const Selection& degenerate);

  std::vector<Flip> flips() const;
  std::vector<std::vector<Index>> insideOut() const;

 private:
  const Model& model_;
  /// A patch goes by its first triangle, the root.
  mutable SidedSets sets_;
  /// Triangles with an edge that joins nothing.
  Selection open_;
  /// Roots of patches that cannot be oriented.
  Selection twisted_;
};

}  // namespace neurosis
