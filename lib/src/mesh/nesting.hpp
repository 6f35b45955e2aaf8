#pragma once

#include <vector>

#include "neurosis/mesh.hpp"

namespace neurosis {

/// A patch without an open edge.
struct Shell {
  std::vector<Index> triangles;
  /// Below 0 if most of it faces inward.
  double volume = 0;
  /// All its edges are joined, and all of it faces one way. Only such a shell is judged.
  bool isSound = true;
};

/// Tells the shells that face inward by mistake from cavities, by which shell lies in which.
InsideOut findInsideOut(const Model& model, std::vector<Shell> shells, double tolerance, unsigned jobs);

}  // namespace neurosis
