#include "match/points.hpp"

namespace neurosis::matcher {
namespace {

Column<Key> placeKeysOf(std::span<const Point> points, unsigned jobs) {
  Column<Key> keys(points.size());
  parallelBlocks(jobs, points.size(), [&](Index begin, Index end) {
    std::transform(points.begin() + begin, points.begin() + end, keys.begin() + begin, keyOf);
  });
  return keys;
}

Selection usedPointsOf(const Model& model) {
  Selection isUsed(model.points.size());
  for (const Corners& corners : model.triangles.corners) {
    std::ranges::for_each(corners, [&](Index point) { isUsed.add(point); });
  }
  return isUsed;
}

/// Points in one place may have been paired crosswise. If the later list is the earlier one with insertions, this pairs
/// them in order.
void pairInOrder(Places& places) {
  Pairing inOrder(places.before.size(), places.after.size());
  Index point = 0;
  for (Index partner = 0; partner < places.after.size() && point < places.before.size(); ++partner) {
    if (places.before[point] == places.after[partner]) {
      inOrder.join(point++, partner);
    }
  }
  if (point == places.before.size()) {
    places.pairing = std::move(inOrder);
  }
}

/// Gives each unpaired earlier point the key of the unpaired later point that is where the motion puts it.
void snapPlaces(const Motion& motion, const Model& before, const Model& after, Places& places) {
  const Column<Index> sought = unpairedIn(places.pairing.later);
  const Column<Index> held = unpairedIn(places.pairing.earlier);
  if (sought.empty() || held.empty()) {
    return;
  }
  std::optional<PointGrid> grid;
  std::vector<std::pair<Index, Index>> loose;
  std::size_t tight = 0;
  Index found = unpaired;
  const auto findsAnyOfSample = [&] {
    constexpr std::size_t draws = 256;
    bool findsAny = sought.size() <= draws;
    for (std::size_t draw = 0; draw < draws && !findsAny; ++draw) {
      findsAny = grid->nearest(motion.of(before.points[sought[drawnBelow(sought.size(), draw)]]), places.reach.loose) !=
                 unpaired;
    }
    return findsAny;
  };
  for (const Index point : sought) {
    const Vector place = motion.of(before.points[point]);
    const auto isAt = [&](Index other) {
      return other < after.points.size() && distanceBetween(place, after.points[other]) <= places.reach.tight;
    };
    // Where the order was kept, the next point is the one, and no grid is needed.
    if (!isAt(++found)) {
      if (!grid) {
        grid.emplace(after.points, held, places.reach.loose);
        if (!findsAnyOfSample()) {
          return;
        }
      }
      found = grid->nearest(place, places.reach.loose);
    }
    if (isAt(found)) {
      places.before[point] = places.after[found];
      ++tight;
    } else if (found != unpaired) {
      loose.emplace_back(point, found);
    }
  }
  // Rounding leaves nearly every point close to a partner. A part that moved has a few that are close by chance.
  if (5 * (tight + loose.size()) >= 4 * std::min(sought.size(), held.size())) {
    const Selection isUsed = loose.empty() ? Selection() : usedPointsOf(before);
    for (const auto& [point, partner] : loose) {
      places.foundLoosely += isUsed.contains(point) ? 1 : 0;
      places.before[point] = places.after[partner];
    }
  }
}

}  // namespace

Places pairPlaces(const Motion& motion, const Model& before, const Model& after, unsigned jobs) {
  Places places{reachUnder(motion, medianEdgeOf(before)), placeKeysOf(before.points, jobs),
                placeKeysOf(after.points, jobs), Pairing(before.points.size(), after.points.size())};
  const auto pairEqual = [&] {
    pairBy(
        places.pairing, [&](Index point) { return places.before[point]; },
        [&](Index point) { return places.after[point]; }, jobs);
  };
  if (motion.isIdentity()) {
    pairEqual();
  } else {
    // What stays behind must not pass for a point that was moved to its place.
    std::ranges::transform(places.before, places.before.begin(), scrambled);
  }
  snapPlaces(motion, before, after, places);
  pairEqual();
  if (before.points.size() < after.points.size() && !std::ranges::is_sorted(places.pairing.later)) {
    pairInOrder(places);
  }
  return places;
}

}  // namespace neurosis::matcher

namespace neurosis {

Pairing pairByPlace(const Motion& motion, const Model& before, const Model& after, unsigned jobs) {
  return matcher::pairPlaces(motion, before, after, jobs).pairing;
}

void pairGaps(Pairing& pairing) {
  const std::vector<Index>& later = pairing.later;
  for (std::size_t begin = 0, end = 0; begin < later.size(); begin = end + 1) {
    for (end = begin; end < later.size() && later[end] == unpaired;) {
      ++end;
    }
    std::size_t partner = begin == 0 ? 0 : later[begin - 1] + 1;
    if (end < later.size() && later[end] != partner + (end - begin)) {
      continue;
    }
    for (std::size_t record = begin; record < end && partner < pairing.earlier.size(); ++record, ++partner) {
      if (pairing.earlier[partner] == unpaired) {
        pairing.join(static_cast<Index>(record), static_cast<Index>(partner));
      }
    }
  }
}

}  // namespace neurosis
