// A shift beside another edit: earlier triangles are no longer drawn, and renumbering some new ones brings them back.
#include <bit>
#include <map>
#include <set>
#include <unordered_map>

#include "edit/edit.hpp"
#include "edit/roughness.hpp"
#include "edit/stale_references.hpp"

namespace neurosis::rules {
namespace {

/// Keeps the search quick in a large model.
constexpr std::size_t mostToSearch = 50'000;

/// The triangles that only one of the versions draws, once the earlier points have taken their present places.
class LostTriangles {
 public:
  LostTriangles(const Model& before, const Model& after, const Matching& matching, const Pairing& points)
      : after_(after) {
    // On a regular mesh a shifted triangle draws its neighbour, so the unchanged ones count too if that is affordable.
    const bool takesAll = after.triangles.size() <= mostToSearch;
    for (Index was = 0; was < before.triangles.size(); ++was) {
      const Index now = matching.triangles.later[was];
      if (takesAll || now == unpaired || !matching.overlays[now].isUnchanged) {
        Corners meant;
        std::ranges::transform(before.triangles.corners[was], meant.begin(),
                               [&](Index point) { return static_cast<std::int32_t>(points.later[point]); });
        if (std::ranges::min(meant) >= 0) {
          earlier_.try_emplace(faceOf(meant, before.triangles.uvs[was]), EarlierFace{meant});
        }
      }
    }
    for (Index triangle = 0; triangle < after.triangles.size(); ++triangle) {
      if (takesAll || !matching.overlays[triangle].isUnchanged) {
        const auto old = earlier_.find(faceOf(after.triangles.corners[triangle], after.triangles.uvs[triangle]));
        if (old == earlier_.end()) {
          added_.push_back(triangle);
        } else {
          old->second.drawnBy = triangle;
        }
      }
    }
  }

  bool mayBeShifted() const {
    return !added_.empty() &&
           std::ranges::any_of(earlier_, [](const auto& entry) { return entry.second.drawnBy == unpaired; });
  }

  /// How many triangles are earlier ones once these are mended.
  std::size_t keptWith(std::span<const StaleTriangle> stale) const {
    const auto mended = std::ranges::count_if(
        stale, [&](const StaleTriangle& one) { return std::ranges::binary_search(added_, one.triangle); });
    return after_.triangles.size() - added_.size() + static_cast<std::size_t>(mended);
  }

  /// The triangles that bring lost ones back when corners take these numbers. It tries about `most` of the added ones.
  std::vector<StaleTriangle> staleUnder(const Pairing& numbers, std::size_t most) const {
    std::vector<StaleTriangle> stale;
    Selection isTried(after_.triangles.size());
    for (std::size_t at = 0; at < added_.size(); at += added_.size() / most + 1) {
      // One that would draw what another does now puts that other in question. The chain must end at a lost triangle.
      const std::size_t proven = stale.size();
      Index triangle = added_[at];
      while (triangle != unpaired && !isTried.contains(triangle)) {
        isTried.add(triangle);
        if (const auto [fields, drawnBy] = mendingOf(triangle, numbers); fields != 0) {
          stale.push_back({triangle, fields});
          triangle = drawnBy;
        }
      }
      stale.resize(triangle == unpaired ? stale.size() : proven);
    }
    std::ranges::sort(stale, {}, &StaleTriangle::triangle);
    return stale;
  }

  /// Two points, each of which stands in an added triangle where a lost one had the other.
  std::optional<Edge> exchangedPoints() const {
    std::multimap<std::pair<std::int32_t, std::int32_t>, std::int32_t> thirdAt;
    constexpr std::size_t most = 4096;
    if (added_.size() > most) {
      return std::nullopt;
    }
    for (const auto& [face, old] : earlier_) {
      for (std::size_t corner = 0; corner < 3 && old.drawnBy == unpaired; ++corner) {
        thirdAt.insert({{old.corners[(corner + 1) % 3], old.corners[(corner + 2) % 3]}, old.corners[corner]});
      }
    }
    std::map<Edge, std::size_t> replaced;
    for (const Index triangle : added_) {
      const Corners& corners = after_.triangles.corners[triangle];
      for (std::size_t corner = 0; corner < 3; ++corner) {
        const std::pair side(corners[(corner + 1) % 3], corners[(corner + 2) % 3]);
        if (const auto meant = thirdAt.lower_bound(side); meant != thirdAt.end() && meant->first == side) {
          ++replaced[{static_cast<Index>(corners[corner]), static_cast<Index>(meant->second)}];
        }
      }
    }
    std::optional<Edge> best;
    std::size_t mostTimes = 0;
    for (const auto& [pair, times] : replaced) {
      const auto back = replaced.find({pair[1], pair[0]});
      if (pair[0] < pair[1] && back != replaced.end() && times + back->second > mostTimes) {
        mostTimes = times + back->second;
        best = pair;
      }
    }
    return best;
  }

 private:
  struct EarlierFace {
    Corners corners;
    Index drawnBy = unpaired;
  };

  /// A hash of the places and their UVs, in any order.
  std::size_t faceOf(const Corners& corners, const Uvs& uvs) const {
    std::size_t sum = 0;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const Point& at = after_.points[corners[corner]];
      // Adding zero turns -0 into 0.
      const auto bytes = std::bit_cast<std::array<char, 5 * sizeof(float)>>(
          std::array{at[0] + 0.0F, at[1] + 0.0F, at[2] + 0.0F, uvs[2 * corner] + 0.0F, uvs[2 * corner + 1] + 0.0F});
      sum += std::hash<std::string_view>{}({bytes.data(), bytes.size()});
    }
    return sum;
  }

  /// The corners to renumber for it to be an earlier triangle, at best a lost one, and what draws that now.
  std::pair<std::uint8_t, Index> mendingOf(Index triangle, const Pairing& numbers) const {
    std::pair<std::uint8_t, Index> best{0, triangle};
    for (std::uint8_t fields = 7; fields > 0 && best.second != unpaired; --fields) {
      Corners corners = after_.triangles.corners[triangle];
      bool isPossible = true;
      for (std::size_t corner = 0; corner < 3; ++corner) {
        if ((fields >> corner & 1) != 0) {
          const auto written = static_cast<Index>(corners[corner]);
          const Index meant = written < numbers.later.size() ? numbers.later[written] : unpaired;
          isPossible = isPossible && meant != unpaired && meant != written;
          corners[corner] = static_cast<std::int32_t>(meant);
        }
      }
      const auto old = isPossible ? earlier_.find(faceOf(corners, after_.triangles.uvs[triangle])) : earlier_.end();
      if (old != earlier_.end() && (best.second == triangle || old->second.drawnBy == unpaired)) {
        best = {fields, old->second.drawnBy};
      }
    }
    return best;
  }

  const Model& after_;
  std::unordered_map<std::size_t, EarlierFace> earlier_;
  std::vector<Index> added_;
};

/// The numbers that points got when `step` lines were inserted at `at`, or removed if it is negative.
Pairing numbersAfterStep(std::int64_t points, std::int64_t at, std::int64_t step) {
  Pairing numbers(points - step, points);
  for (std::int64_t point = 0; point < points - step; ++point) {
    if (point < at || point + step >= at) {
      numbers.join(static_cast<Index>(point), static_cast<Index>(point < at ? point : point + step));
    }
  }
  return numbers;
}

/// What the triangles may have missed: any one run of inserted or removed lines, or a new order of the lines.
std::vector<Pairing> renumberingsIn(const Pairing& points) {
  constexpr std::size_t mostRuns = 12;
  std::vector<Pairing> found;
  std::set<std::int64_t> steps;
  Pairing reordered(0, points.earlier.size());
  // A longer run was moved elsewhere in the list, as one line may be.
  const std::int64_t mostRemoved = std::ranges::count(points.later, unpaired) + 1;
  std::int64_t offset = 0;
  for (Index point = 0; point < points.later.size(); ++point) {
    const std::int64_t now = points.later[point];
    if (now == unpaired) {
      continue;
    }
    reordered.earlier[now] = static_cast<Index>(reordered.later.size());
    reordered.later.push_back(points.later[point]);
    const std::int64_t step = now - point - std::exchange(offset, now - point);
    // The first run of a length shifts all that a later one does.
    if (step != 0 && step >= -mostRemoved && step <= now && steps.size() < mostRuns && steps.insert(step).second) {
      found.push_back(numbersAfterStep(std::ssize(points.earlier), now - std::max<std::int64_t>(step, 0), step));
    }
  }
  std::size_t descents = 0;
  for (std::size_t rank = 1; rank < reordered.later.size(); ++rank) {
    descents += reordered.later[rank] < reordered.later[rank - 1] ? 1 : 0;
  }
  // In a list that has a wholly new order, the runs come about by chance.
  if (6 * descents > reordered.later.size()) {
    found.clear();
    // Unless points were removed first, the triangles' lines tell of that order.
    if (reordered.later.size() < points.later.size()) {
      found.push_back(std::move(reordered));
    }
  }
  return found;
}

/// Whether the points that the stale corners use lie to each other about as those do that they mean, as in a ring that
/// was turned by one of its steps.
bool mayHaveTurned(const Model& model, const Shift& shift) {
  std::set<std::pair<Point, Point>> distinct;
  for (const StaleTriangle& stale : shift.stale) {
    const Corners meant = mendedCorners(model, shift, stale);
    for (std::size_t corner = 0; corner < 3; ++corner) {
      if (const std::int32_t written = model.triangles.corners[stale.triangle][corner]; written != meant[corner]) {
        distinct.emplace(model.points[written], model.points[meant[corner]]);
      }
    }
  }
  // A few points do so by chance.
  if (distinct.size() < 4) {
    return false;
  }
  const std::vector moves(distinct.begin(), distinct.end());
  double slack = 0;
  for (const auto& [written, meant] : moves) {
    slack += 0.5 * lengthOf(between(written, meant)) / static_cast<double>(moves.size());
  }
  return std::ranges::all_of(
      std::array{moves.front(), moves[moves.size() / 3], moves[2 * moves.size() / 3]}, [&](const auto& other) {
        return std::ranges::all_of(moves, [&](const auto& move) {
          return std::abs(lengthOf(between(move.first, other.first)) - lengthOf(between(move.second, other.second))) <=
                 slack;
        });
      });
}

/// The plainest sign of a shift: the last point is out of use, and mending uses it again.
bool leavesLastPointBehind(const Model& model, std::span<const Corners> mended) {
  const auto usesLast = [&](const Corners& corners) {
    return std::ranges::max(corners) + 1 == std::ssize(model.points);
  };
  return std::ranges::none_of(model.triangles.corners, usesLast) && std::ranges::any_of(mended, usesLast);
}

std::optional<Shift> shiftOfLost(Parent& parent, const Context& after, const Pairing& points) {
  const LostTriangles lost(parent.earlier().model, after.model, parent.matching(), points);
  if (!lost.mayBeShifted()) {
    return std::nullopt;
  }
  std::optional<Shift> best;
  const auto consider = [&](Pairing numbers, Shift::Evidence evidence) {
    constexpr std::size_t sample = 1024;
    if (std::vector stale = lost.staleUnder(numbers, sample); stale.size() > (best ? best->stale.size() : 1)) {
      best = {.section = Section::Points,
              .records = std::move(numbers),
              .stale = std::move(stale),
              .evidence = evidence,
              .isFixInDoubt = true};
    }
  };
  for (Pairing& numbers : renumberingsIn(points)) {
    consider(std::move(numbers), Shift::Evidence::Shapes);
  }
  if (const std::optional<Edge> pair = lost.exchangedPoints()) {
    Pairing numbers = numbersAfterStep(std::ssize(after.model.points), 0, 0);
    numbers.join((*pair)[0], (*pair)[1]);
    numbers.join((*pair)[1], (*pair)[0]);
    consider(std::move(numbers), Shift::Evidence::Lines);
  }
  if (!best) {
    return std::nullopt;
  }
  best->stale = lost.staleUnder(best->records, std::numeric_limits<std::size_t>::max());
  // In a model that was made anew, a few triangles come back by chance.
  const std::size_t shared = std::min(parent.earlier().model.triangles.size(), after.model.triangles.size());
  if (best->stale.empty() || 5 * lost.keptWith(best->stale) < 4 * shared) {
    return std::nullopt;
  }
  const Column<Corners> mended = mendedTriangles(after.model, *best);
  const double roughening = rougherBy(after.model.triangles.corners, mended, after.model.points);
  const bool isSlip = leavesLastPointBehind(after.model, mended)
                          ? roughening > -0.1
                          : roughening > 0.75 && !mayHaveTurned(after.model, *best);
  return isSlip ? std::move(best) : std::nullopt;
}

}  // namespace

std::optional<Shift> shiftOfLostTriangles(Parent& parent, const Context& after) {
  const Model& before = parent.earlier().model;
  // Where nothing but the points' places changed, the triangles' lines have told all that there is to tell.
  if (!after.document.isWhole() || (before.points.size() == after.model.points.size() &&
                                    before.triangles.corners == after.model.triangles.corners)) {
    return std::nullopt;
  }
  const Matching& matching = parent.matching();
  if (matching.inPlace == std::min(before.triangles.size(), after.model.triangles.size()) ||
      std::max(before.triangles.size(), after.model.triangles.size()) - matching.unchanged > mostToSearch) {
    return std::nullopt;
  }
  Pairing lines = matching.places;
  const bool haveMoved = 8 * std::ranges::count(lines.later, unpaired) > std::ssize(lines.later);
  pairGaps(lines);
  std::optional<Shift> shift = shiftOfLost(parent, after, lines);
  return shift || !haveMoved ? shift
                             : shiftOfLost(parent, after, alignPointLines(matching.motion, before, after.model));
}

}  // namespace neurosis::rules
