#pragma once

#include "mesh/nesting.hpp"
#include "neurosis/mesh.hpp"
#include "neurosis/sided_sets.hpp"

namespace neurosis {

/// Sets of triangles joined across edges that exactly two use, neither of them degenerate. A back-to-back pair can
/// join only each other, and makes a patch that is neither flipped nor has a volume.
class Patches {
 public:
  Patches(const Model& model, const Adjacency& edges, const Selection& degenerate);

  std::vector<Flip> flips() const;
  /// The patches that have a volume and no open edge.
  std::vector<Shell> shells() const;

 private:
  const Model& model_;
  /// A patch goes by its first triangle, the root.
  mutable SidedSets sets_;
  /// Triangles with an edge that joins nothing, and those among them with one that no other triangle uses.
  Selection unjoined_;
  Selection open_;
  /// Roots of patches that cannot be oriented.
  Selection twisted_;
};

}  // namespace neurosis
