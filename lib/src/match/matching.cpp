#include "neurosis/matching.hpp"

#include "match/motions.hpp"
#include "match/triangles.hpp"

namespace neurosis {

Matching matchUnder(const Motion& motion, const Model& before, const Model& after, unsigned jobs) {
  return matcher::attempt(motion, before, after, jobs).matching;
}

Matching match(const Model& before, const Model& after, unsigned jobs) {
  const std::size_t triangles = std::min(before.triangles.size(), after.triangles.size());
  const std::size_t points = std::min(before.points.size(), after.points.size());
  matcher::Attempt best = matcher::attempt({}, before, after, jobs);
  const auto tryUpTo = [&](std::size_t most, const auto& guess) {
    const auto isSettled = [&] { return best.isExact && best.matching.unchanged == triangles; };
    const std::vector<Motion> motions = most == 0 || isSettled() ? std::vector<Motion>{} : guess(before, after);
    for (std::size_t tried = 0; tried < std::min(most, motions.size()) && !isSettled(); ++tried) {
      matcher::Attempt other = matcher::attempt(motions[tried], before, after, jobs);
      if (other.score > best.score) {
        best = std::move(other);
      }
    }
  };
  tryUpTo(2, matcher::motionsByNumber);
  if (2 * best.matching.unchanged < triangles) {
    // A symmetric model has many motions that fit its points, and each attempt costs a pass over the model.
    constexpr std::size_t recordsToSpend = 200'000;
    const std::size_t affordable = recordsToSpend / (before.triangles.size() + after.triangles.size() + points);
    tryUpTo(std::max<std::size_t>(affordable, 2 * best.pointsInPlace < points ? 2 : 0), matcher::motionsByShape);
  }
  return std::move(best.matching);
}

}  // namespace neurosis
