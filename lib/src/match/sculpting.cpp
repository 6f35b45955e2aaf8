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

/// By their point numbers, if one list is the other with lines left out.
std::optional<Pairing> pairingInOrder(const Column<Corners>& before, const Column<Corners>& after) {
  Pairing pairing(before.size(), after.size());
  for (Index was = 0, now = 0; was < before.size() && now < after.size();) {
    if (before[was] == after[now]) {
      pairing.join(was++, now++);
    } else if (before.size() - was == after.size() - now) {
      return std::nullopt;
    } else {
      ++(before.size() > after.size() ? was : now);
    }
  }
  return pairing;
}

bool hasSameSurface(const Model& before, Index was, const Model& after, Index now) {
  return before.triangles.uvs[was] == after.triangles.uvs[now] &&
         before.triangles.mesh[was] == after.triangles.mesh[now] &&
         textureNameOf(before, was) == textureNameOf(after, now);
}

}  // namespace

std::optional<Matching> matchSculpted(const Model& before, const Model& after, unsigned jobs) {
  const Triangles& old = before.triangles;
  const Triangles& now = after.triangles;
  if (old.empty() || now.empty() || before.points.size() != after.points.size()) {
    return std::nullopt;
  }
  const double edge = medianEdgeOf(before);
  const Reach reach = reachUnder({}, edge);
  // Where most points moved, an edge that is far shorter than the others may change in any way.
  const double slack = shareMovedBeyond(reach.tight, before, after) > 0.9 ? 0.25 * edge : 0;
  if (shareMovedBeyond(reach.loose, before, after) < 0.3 || !keepsEdges(before, after, slack, jobs) ||
      !motionsByNumber(before, after).empty()) {
    return std::nullopt;
  }
  std::optional<Pairing> triangles = pairingInOrder(old.corners, now.corners);
  if (!triangles) {
    return std::nullopt;
  }
  Matching matching{.motion = {},
                    .tolerance = reach.tight,
                    .points = pairingByLine(before.points.size()),
                    .places = Pairing(before.points.size(), after.points.size()),
                    .triangles = std::move(*triangles),
                    .overlays = std::vector<Overlay>(now.size()),
                    .isSculpted = true};
  for (Index point = 0; point < before.points.size(); ++point) {
    if (const Vector step = between(before.points[point], after.points[point]);
        dot(step, step) <= reach.tight * reach.tight) {
      matching.places.join(point, point);
    }
  }
  for (Index was = 0; was < old.size(); ++was) {
    const Index triangle = matching.triangles.later[was];
    if (triangle != unpaired &&
        std::ranges::all_of(old.corners[was], [&](Index point) { return matching.places.later[point] == point; })) {
      matching.overlays[triangle].isUnchanged = hasSameSurface(before, was, after, triangle);
      matching.unchanged += matching.overlays[triangle].isUnchanged ? 1 : 0;
      ++matching.inPlace;
    }
  }
  return matching;
}

}  // namespace neurosis::matcher
