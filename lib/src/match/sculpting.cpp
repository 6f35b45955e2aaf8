#include "match/sculpting.hpp"

#include <atomic>
#include <numeric>

#include "match/keys.hpp"
#include "match/motions.hpp"
#include "match/point_grid.hpp"

namespace neurosis::matcher {
namespace {

/// Of a sample of the points, the share that is farther than this from the earlier one on its line.
double shareMovedBeyond(double reach, const Model& before, const Model& after) {
  constexpr std::size_t draws = 256;
  std::size_t moved = 0;
  for (std::size_t draw = 0; draw < draws; ++draw) {
    const std::size_t point = drawnBelow(before.points.size(), draw);
    moved += lengthOf(between(before.points[point], after.points[point])) > reach ? 1 : 0;
  }
  return static_cast<double>(moved) / draws;
}

/// Whether each edge changed by less than three quarters of its length, or by no more than `slack`. A point that has
/// another's line breaks this.
bool keepsEdges(const Model& before, const Model& after, double slack, unsigned jobs) {
  std::atomic<bool> keepsAll = true;
  parallelBlocks(jobs, before.triangles.size(), [&](Index begin, Index end) {
    for (Index triangle = begin; triangle < end && keepsAll.load(std::memory_order_relaxed); ++triangle) {
      const Corners& corners = before.triangles.corners[triangle];
      for (std::size_t corner = 0, next = 2; corner < 3; next = corner++) {
        const Vector old = between(before.points[corners[corner]], before.points[corners[next]]);
        const Vector change = between(after.points[corners[corner]], after.points[corners[next]]) - old;
        if (dot(change, change) > std::max(0.75 * 0.75 * dot(old, old), slack * slack)) {
          keepsAll = false;
        }
      }
    }
  });
  return keepsAll;
}

Pairing pairingByLine(std::size_t count) {
  Pairing pairing;
  pairing.later.resize(count);
  std::iota(pairing.later.begin(), pairing.later.end(), Index{0});
  pairing.earlier = pairing.later;
  return pairing;
}

}  // namespace

std::optional<Matching> matchSculpted(const Model& before, const Model& after, unsigned jobs) {
  const Triangles& old = before.triangles;
  const Triangles& now = after.triangles;
  if (old.empty() || old.size() != now.size() || before.points.size() != after.points.size()) {
    return std::nullopt;
  }
  const double edge = medianEdgeOf(before);
  const Reach reach = reachUnder({}, edge);
  // Where most points moved, an edge that is far shorter than the others may change in any way.
  const double slack = shareMovedBeyond(reach.tight, before, after) > 0.9 ? 0.25 * edge : 0;
  if (shareMovedBeyond(reach.loose, before, after) < 0.3 || old.corners != now.corners || old.uvs != now.uvs ||
      old.texture != now.texture || old.mesh != now.mesh || before.textures != after.textures ||
      !keepsEdges(before, after, slack, jobs) || !motionsByNumber(before, after).empty()) {
    return std::nullopt;
  }
  Matching matching{.motion = {},
                    .tolerance = reach.tight,
                    .points = pairingByLine(before.points.size()),
                    .places = Pairing(before.points.size(), after.points.size()),
                    .triangles = pairingByLine(old.size()),
                    .overlays = std::vector<Overlay>(old.size()),
                    .isSculpted = true};
  for (Index point = 0; point < before.points.size(); ++point) {
    if (const Vector step = between(before.points[point], after.points[point]);
        dot(step, step) <= reach.tight * reach.tight) {
      matching.places.join(point, point);
    }
  }
  for (Index triangle = 0; triangle < old.size(); ++triangle) {
    if (std::ranges::all_of(old.corners[triangle],
                            [&](Index point) { return matching.places.later[point] == point; })) {
      matching.overlays[triangle].isUnchanged = true;
      matching.inPlace = ++matching.unchanged;
    }
  }
  return matching;
}

}  // namespace neurosis::matcher
