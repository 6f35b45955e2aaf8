#include "edit/shift.hpp"

namespace neurosis::rules {
namespace {

/// Tests one reading of an edit: that the points' lines got other numbers, once a motion is allowed for.
class PointShiftTest {
 public:
  PointShiftTest(const Model& before, const Context& after, const Matching& matching, const Motion& motion)
      : before_(before),
        after_(after.model),
        jobs_(after.jobs),
        matching_(matching),
        motion_(motion),
        lines_(pairPointLines(motion, before, after_, jobs_)),
        isMisplaced_(before.points.size()),
        isGone_(before.points.size()) {}

  std::optional<Shift> run() && {
    // In a model that replaced another, a few lines are the same by chance.
    const bool keepsMostLines = 2 * findStaleTriangles() > std::min(before_.triangles.size(), after_.triangles.size());
    isMisplaced_.forEach([&](Index point) { misplaced_.push_back(point); });
    if (!keepsMostLines || misplaced_.empty() || !(leavesPointBehind() || isNoMove()) || !isMendedByRenumbering()) {
      return std::nullopt;
    }
    return Shift{Section::Points, std::move(lines_.pairing), std::move(stale_), lost_};
  }

 private:
  Index newNumberOf(Index point) const { return lines_.pairing.later[point]; }
  bool exists(Index number) const { return number < after_.points.size(); }

  /// Whether the line of `triangle` is that of `was`, with each corner either renumbered or left alone.
  bool isSameLine(Index was, Index triangle) const {
    if (was >= before_.triangles.size()) {
      return false;
    }
    const Corners& from = before_.triangles.corners[was];
    const Corners& to = after_.triangles.corners[triangle];
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const Index renumbered = newNumberOf(from[corner]);
      if (to[corner] != from[corner] && (renumbered == unpaired || static_cast<Index>(to[corner]) != renumbered)) {
        return false;
      }
    }
    return before_.triangles.uvs[was] == after_.triangles.uvs[triangle] ||
           (from == to && !matching_.overlays[triangle].isUnchanged);
  }

  /// The next line comes before the matching's partner: on a regular grid, a shifted triangle draws its neighbour.
  /// Returns how many lines it recognised.
  std::size_t findStaleTriangles() {
    std::size_t lines = 0;
    Index next = 0;
    for (Index triangle = 0; triangle < after_.triangles.size(); ++triangle, ++next) {
      for (const Index was : {next, matching_.triangles.earlier[triangle], triangle}) {
        if (isSameLine(was, triangle)) {
          noteStaleCorners(was, triangle);
          next = was;
          ++lines;
          break;
        }
      }
    }
    return lines;
  }

  void noteStaleCorners(Index was, Index triangle) {
    const Corners& from = before_.triangles.corners[was];
    std::uint8_t fields = 0;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const Index point = from[corner];
      if (after_.triangles.corners[triangle][corner] != from[corner] || newNumberOf(point) == point) {
        continue;
      }
      fields |= static_cast<std::uint8_t>(1U << corner);
      if (newNumberOf(point) == unpaired) {
        lost_ = lost_.value_or(point);
      } else if (lines_.isInPlace[point] &&
                 (!exists(point) || after_.points[point] != after_.points[newNumberOf(point)])) {
        isMisplaced_.add(point);
      }
    }
    if (fields == 0) {
      return;
    }
    stale_.push_back({triangle, fields});
    bool areAllInPlace = true;
    for (const std::int32_t point : from) {
      if (!lines_.isInPlace[point]) {
        isGone_.add(point);
        areAllInPlace = false;
      }
    }
    isAnyDistorted_ =
        isAnyDistorted_ || (areAllInPlace && from == after_.triangles.corners[triangle] && isDistorted(was, triangle));
  }

  bool isDistorted(Index was, Index triangle) const {
    const Corners& from = before_.triangles.corners[was];
    const Corners& to = after_.triangles.corners[triangle];
    if (!std::ranges::all_of(to, [&](std::int32_t point) { return exists(point); })) {
      return true;
    }
    for (std::size_t corner = 0, next = 2; corner < 3; next = corner++) {
      const double old =
          lengthOf(matching_.motion.ofDirection(between(before_.points[from[corner]], before_.points[from[next]])));
      const double now = lengthOf(between(after_.points[to[corner]], after_.points[to[next]]));
      if (std::abs(now - old) > 0.02 * old + matching_.tolerance) {
        return true;
      }
    }
    return false;
  }

  /// The plainest sign: a point that triangles mean is now used by none, or its old number is past the end.
  bool leavesPointBehind() const {
    Selection isUsed(after_.points.size());
    for (const Corners& corners : after_.triangles.corners) {
      for (const std::int32_t point : corners) {
        if (exists(point)) {
          isUsed.add(point);
        }
      }
    }
    return std::ranges::any_of(misplaced_,
                               [&](Index point) { return !exists(point) || !isUsed.contains(newNumberOf(point)); });
  }

  /// Points that were moved can land on each other's old places, and then look renumbered.
  bool isNoMove() const {
    // A symmetric part that was turned keeps the shapes of its triangles.
    if (!isAnyDistorted_) {
      return false;
    }
    // A part that was stretched along a grid leaves many of its old places empty.
    std::size_t gone = 0;
    isGone_.forEach([&](Index /*point*/) { ++gone; });
    // An extrusion moves points, and appends new ones where they were.
    const auto appended =
        std::ranges::count_if(misplaced_, [&](Index point) { return newNumberOf(point) >= before_.points.size(); });
    return misplaced_.size() >= 2 * gone && 2 * appended <= std::ssize(misplaced_) && !haveOneStep() &&
           !isSimplerAsMotion();
  }

  bool haveOneStep() const {
    const auto stepOf = [&](Index point) { return between(after_.points[newNumberOf(point)], after_.points[point]); };
    return std::ranges::all_of(misplaced_, [&](Index point) {
      return lengthOf(stepOf(point) - stepOf(misplaced_.front())) <= matching_.tolerance;
    });
  }

  /// A symmetric model that was turned, and edited besides: fewer points miss the motion than runs were renumbered.
  bool isSimplerAsMotion() const {
    std::size_t misses = 0;
    std::size_t runs = 0;
    for (Index point = 0; point < before_.points.size() && exists(point); ++point) {
      const Vector miss = matching_.motion.of(before_.points[point]) - vectorOf(after_.points[point]);
      misses += lengthOf(miss) > matching_.tolerance ? 1 : 0;
      runs += newNumberOf(point) != point && (point == 0 || newNumberOf(point) != newNumberOf(point - 1) + 1) ? 1 : 0;
    }
    return misses < runs;
  }

  /// The proof: with the references updated, more of the earlier version is drawn.
  bool isMendedByRenumbering() const {
    Model mended = after_;
    for (const StaleTriangle& stale : stale_) {
      for (std::size_t corner = 0; corner < 3; ++corner) {
        std::int32_t& point = mended.triangles.corners[stale.triangle][corner];
        if ((stale.fields >> corner & 1) != 0 && newNumberOf(point) != unpaired) {
          point = static_cast<std::int32_t>(newNumberOf(point));
        }
      }
    }
    const auto drawnIn = [](const Matching& matching) { return matching.inPlace + matching.unchanged; };
    const bool isSameMotion = motion_.isIdentity() == matching_.motion.isIdentity();
    const std::size_t now = isSameMotion ? drawnIn(matching_) : drawnIn(matchUnder(motion_, before_, after_, jobs_));
    return drawnIn(matchUnder(motion_, before_, mended, jobs_)) > now;
  }

  const Model& before_;
  const Model& after_;
  unsigned jobs_;
  const Matching& matching_;
  Motion motion_;
  PointLines lines_;
  std::vector<StaleTriangle> stale_;
  std::optional<Index> lost_;
  /// Old points that are still there, while the stale triangles' number for them leads to another place.
  Selection isMisplaced_;
  std::vector<Index> misplaced_;
  /// Old points of the stale triangles whose places are empty now.
  Selection isGone_;
  bool isAnyDistorted_ = false;
};

}  // namespace

std::optional<Shift> pointShiftSince(Parent& parent, const Context& after) {
  const Model& before = parent.earlier().model;
  const Matching& matching = parent.matching();
  if (matching.unchanged == std::min(before.triangles.size(), after.model.triangles.size())) {
    return std::nullopt;
  }
  // To the matcher, a shift along a regular grid or ring can look like a motion, so standing still is tried first.
  std::optional<Shift> shift = PointShiftTest(before, after, matching, {}).run();
  if (!shift && !matching.motion.isIdentity()) {
    shift = PointShiftTest(before, after, matching, matching.motion).run();
  }
  return shift;
}

}  // namespace neurosis::rules
