// How triangles without area can go without opening the surface.
#pragma once

#include <optional>
#include <vector>

#include "neurosis/fixes.hpp"
#include "neurosis/settings.hpp"

namespace neurosis {

struct DegenerateRepair {
  /// The neighbour across the long edge is cut at the points on that edge, and the triangles become its new parts.
  struct Split {
    Index neighbour;
    /// The neighbour's corner at which it starts along the edge.
    std::size_t corner;
    /// In order from that corner, one for each triangle.
    std::vector<std::int32_t> middles;
  };

  /// Those along one seam or rim are mended together, since one at a time would take a round for each.
  std::vector<Index> triangles;
  /// Without it, the triangles are removed.
  std::optional<Split> split{};
  /// Two points in one place, which become one so that the gap closes.
  std::optional<Repeat> merge{};

  /// Adds nothing the second time.
  void addTo(const Document& document, Fixes& fixes) const;
};

/// No two of the repairs change the same triangle. A triangle without area that is in none has to stay for now.
std::vector<DegenerateRepair> planDegenerateRepairs(const Model& model, MeshAnalysis& mesh, const Settings& settings);

}  // namespace neurosis
