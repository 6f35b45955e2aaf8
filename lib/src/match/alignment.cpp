// Aligns two lists of points by their shapes, for points that moved. It is the Viterbi algorithm: a state is how many
// lines later a point now stands, and a path pays for each step between two points that is not as it was.
#include "match/point_grid.hpp"

namespace neurosis::matcher {
namespace {

/// A step that is nothing like the old one costs about 1.
constexpr double costOfBreak = 0.6;
constexpr double costOfRemoval = 0.7;
constexpr double impossible = std::numeric_limits<double>::infinity();

/// Those near none and near the change in length, and all between them if that is affordable.
std::vector<std::int64_t> offsetsToTry(std::int64_t before, std::int64_t after) {
  constexpr std::int64_t stepsToSpend = 400'000;
  const std::int64_t margin = std::clamp<std::int64_t>(stepsToSpend / (4 * before + 1), 2, 1000);
  const std::int64_t growth = after - before;
  const std::int64_t beyond = std::min<std::int64_t>(margin, 12);
  std::vector<std::int64_t> offsets;
  for (std::int64_t offset = std::min<std::int64_t>(growth, 0) - beyond;
       offset <= std::max<std::int64_t>(growth, 0) + beyond; ++offset) {
    if (std::min(std::abs(offset), std::abs(offset - growth)) <= margin) {
      offsets.push_back(offset);
    }
  }
  return offsets;
}

class ListAligner {
 public:
  ListAligner(const Motion& motion, const Model& before, const Model& after)
      : motion_(motion), before_(before.points), after_(after.points), edge_(medianEdgeOf(before) * motion.scale()) {
    for (const std::int64_t offset : offsetsToTry(std::ssize(before_), std::ssize(after_))) {
      states_.push_back({offset});
    }
    best_.reserve(before_.size() + 1);
  }

  Pairing run() {
    for (std::int64_t point = 0; point < std::ssize(before_); ++point) {
      advanceTo(point);
    }
    Pairing pairing(before_.size(), after_.size());
    for (Path path = best_.back(); path.last >= 0; path = best_[path.parent]) {
      for (std::int64_t point = path.first; point <= path.last; ++point) {
        pairing.join(static_cast<Index>(point), static_cast<Index>(point + path.offset));
      }
    }
    // A point that went far is cheaper to skip than to pair.
    pairGaps(pairing);
    return pairing;
  }

 private:
  /// It ends with a run of earlier points that share an offset.
  struct Path {
    double cost = 0;
    std::int64_t offset = 0;
    std::int64_t first = 0;
    std::int64_t last = -1;
    /// The path that the run was added to, in `best_`.
    std::size_t parent = 0;
  };

  struct State {
    std::int64_t offset;
    Path path{impossible};
    /// The longest of `best_` that leaves this state's next partner free.
    std::size_t entry = 0;
  };

  /// Of pairing the point next, once `path` has paired its last one. Lengths count by themselves too, since a part
  /// may have been turned.
  double costOfStep(const Path& path, std::int64_t point, const Vector& place, std::int64_t partner) const {
    const double distance = distanceBetween(place, after_[partner]);
    const double ofPlace = distance == 0 ? 0 : 0.1 * distance / (distance + 0.1 * edge_);
    if (path.last < 0) {
      return ofPlace;
    }
    const Vector old = motion_.ofDirection(between(before_[path.last], before_[point]));
    const Vector now = between(after_[path.last + path.offset], after_[partner]);
    const double change = lengthOf(now - old) + std::abs(lengthOf(now) - lengthOf(old));
    return ofPlace + (change == 0 ? 0 : change / (lengthOf(now) + lengthOf(old) + 0.25 * edge_));
  }

  void advance(State& state, std::int64_t point, const Vector& place) {
    const std::int64_t partner = point + state.offset;
    if (partner < 0 || partner >= std::ssize(after_)) {
      return;
    }
    const auto leavesFree = [&](const Path& path) { return path.last + path.offset < partner; };
    while (state.entry + 1 < best_.size() && leavesFree(best_[state.entry + 1])) {
      ++state.entry;
    }
    Path& path = state.path;
    path.cost =
        path.last >= 0 && path.last + 1 == point ? path.cost + costOfStep(path, point, place, partner) : impossible;
    path.last = point;
    const Path& from = best_[state.entry];
    const bool isBreak = from.offset != state.offset;
    double cost = from.cost + (isBreak ? costOfBreak : 0) +
                  costOfRemoval * static_cast<double>(point - static_cast<std::int64_t>(state.entry));
    cost += cost < path.cost ? costOfStep(from, point, place, partner) : 0;
    if (cost < path.cost) {
      path = {cost, state.offset, point, point, state.entry};
    }
  }

  void advanceTo(std::int64_t point) {
    const Vector place = motion_.of(before_[point]);
    Path best = best_.back();
    // Where the points are in their places, no other offset needs a look.
    constexpr std::size_t convincingRun = 16;
    const std::int64_t next = point + best.offset;
    const bool isInPlace = next >= 0 && next < std::ssize(after_) && distanceBetween(place, after_[next]) == 0;
    inPlace_ = isInPlace ? inPlace_ + 1 : 0;
    best.cost += costOfRemoval;
    Path cheapest{impossible};
    for (State& state : states_) {
      if (inPlace_ < convincingRun || state.offset == best.offset) {
        advance(state, point, place);
        cheapest = state.path.last == point && state.path.cost < cheapest.cost ? state.path : cheapest;
      }
    }
    best_.push_back(cheapest.cost <= best.cost ? cheapest : best);
  }

  const Motion& motion_;
  std::span<const Point> before_;
  std::span<const Point> after_;
  double edge_;
  std::vector<State> states_;
  /// For each number of earlier points, the cheapest path through that many.
  std::vector<Path> best_{Path{}};
  std::size_t inPlace_ = 0;
};

}  // namespace
}  // namespace neurosis::matcher

namespace neurosis {

Pairing alignPointLines(const Motion& motion, const Model& before, const Model& after) {
  return matcher::ListAligner(motion, before, after).run();
}

}  // namespace neurosis
