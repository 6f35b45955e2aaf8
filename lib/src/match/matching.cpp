#include "neurosis/matching.hpp"

#include "match/motions.hpp"
#include "match/sculpting.hpp"
#include "match/triangles.hpp"

namespace neurosis {
namespace {

/// Whether some of a few corners still have a point near them. If none has, the model has hardly stood still.
bool mayHaveStayed(const Model& before, const Model& after) {
  const double reach = matcher::reachUnder({}, matcher::medianEdgeOf(before)).loose;
  constexpr std::size_t draws = 4;
  for (std::size_t draw = 0; draw < draws && !before.triangles.empty(); ++draw) {
    const Point& place = before.points[before.triangles.corners[drawnBelow(before.triangles.size(), draw)][0]];
    if (std::ranges::any_of(after.points, [&](const Point& point) {
          const Vector gap = between(place, point);
          return dot(gap, gap) <= reach * reach;
        })) {
      return true;
    }
  }
  return before.triangles.empty();
}

}  // namespace

Matching matchUnder(const Motion& motion, const Model& before, const Model& after, unsigned jobs) {
  return matcher::attempt(motion, before, after, jobs).matching;
}

Matching match(const Model& before, const Model& after, unsigned jobs) {
  if (std::optional<Matching> sculpted = matcher::matchSculpted(before, after, jobs)) {
    return std::move(*sculpted);
  }
  const std::size_t triangles = std::min(before.triangles.size(), after.triangles.size());
  const std::size_t points = std::min(before.points.size(), after.points.size());
  const bool triesStillFirst = mayHaveStayed(before, after);
  matcher::Attempt best = triesStillFirst ? matcher::attempt({}, before, after, jobs) : matcher::Attempt{};
  const auto tryUpTo = [&](std::size_t most, const auto& guess) {
    const auto isSettled = [&] {
      return best.keepsEveryPoint || (best.isExact && best.matching.unchanged == triangles);
    };
    const std::vector<Motion> motions = most == 0 || isSettled() ? std::vector<Motion>{} : guess(before, after);
    for (std::size_t tried = 0; tried < std::min(most, motions.size()) && !isSettled(); ++tried) {
      matcher::Attempt other = matcher::attempt(motions[tried], before, after, jobs);
      if (other.score > best.score) {
        best = std::move(other);
      }
    }
  };
  tryUpTo(2, matcher::motionsByNumber);
  if (!triesStillFirst && 10 * best.matching.unchanged <= 9 * triangles) {
    if (matcher::Attempt still = matcher::attempt({}, before, after, jobs); still.score >= best.score) {
      best = std::move(still);
    }
  }
  if (2 * best.matching.unchanged < triangles) {
    // A symmetric model has many motions that fit its points, and each attempt costs a pass over the model.
    constexpr std::size_t recordsToSpend = 200'000;
    const std::size_t affordable = recordsToSpend / (before.triangles.size() + after.triangles.size() + points);
    tryUpTo(std::max<std::size_t>(affordable, 2 * best.pointsInPlace < points ? 2 : 0), matcher::motionsByShape);
  }
  return std::move(best.matching);
}

}  // namespace neurosis
