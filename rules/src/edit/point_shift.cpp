// Points that look renumbered may have been moved instead. This decides which it was.
#include <algorithm>
#include <set>

#include "edit/roughness.hpp"
#include "edit/stale_references.hpp"

namespace neurosis::rules {
namespace {

std::size_t drawnIn(const Matching& matching) {
  return matching.inPlace + matching.unchanged;
}

/// How far the edges at the stale corners are from their old lengths. Each adds from 0 to 1.
struct Distortion {
  double asWritten = 0;
  double mended = 0;
  /// The sum of the squares of what mending gains at each edge, which tells how much it may gain by chance.
  double spread = 0;
  /// The most that mending gains at one edge, and at the edges of one point.
  double mostAtEdge = 0;
  double mostAtPoint = 0;

  double gain() const { return asWritten - mended; }
};

/// Tests one reading of an edit: that the points' lines got these other numbers.
class PointShiftTest {
 public:
  PointShiftTest(Parent& parent, const Context& after, const Shift& shift)
      : parent_(parent),
        before_(parent.earlier().model),
        after_(after.model),
        jobs_(after.jobs),
        isWhole_(after.document.isWhole()),
        shift_(shift) {
    Selection isMeant(before_.points.size());
    for (const StaleTriangle& stale : shift.stale) {
      for (std::size_t corner = 0; corner < 3; ++corner) {
        if ((stale.fields >> corner & 1) != 0) {
          isMeant.add(after_.triangles.corners[stale.triangle][corner]);
        }
      }
    }
    isMeant.forEach([&](Index point) {
      if (newNumberOf(point) != unpaired &&
          (!exists(point) || after_.points[point] != after_.points[newNumberOf(point)])) {
        misplaced_.push_back(point);
      } else if (newNumberOf(point) == unpaired) {
        ++gone_;
      }
    });
  }

  /// For points that were paired by place, under this motion.
  bool holdsByPlace(const Motion& motion, const Pairing& places) {
    gone_ += std::erase_if(misplaced_, [&](Index point) { return places.later[point] == unpaired; });
    if (misplaced_.empty() || mayBeCutOff()) {
      return false;
    }
    if (!leavesPointBehind()) {
      return isNoMove() && !repeatsNewTriangle() && roughening() > 0 && isMendedByRenumbering(motion);
    }
    const bool isPlain = gone_ == 0 && motion.isIdentity() && before_.triangles.corners == after_.triangles.corners;
    // An edit that makes the surface clearly smoother undoes a shift. A few triangles may get so by chance.
    const double undoing = shift_.stale.size() < 16 ? -1.5 : -0.5;
    return roughening() > undoing && (isPlain || (distortion(motion).gain() > -0.01 && isMendedByRenumbering(motion)));
  }

  /// For points that moved too. The triangles must be much more like their old selves once they are mended.
  bool holdsByShape(const Motion& motion) {
    if (mayBeCutOff()) {
      return false;
    }
    const Distortion found = distortion(motion);
    const double chance = std::sqrt(found.spread);
    if (leavesPointBehind()) {
      return found.asWritten > 1.25 * found.mended && found.gain() > 1.2 * chance && found.mostAtEdge > 0.1 &&
             roughening() > 0;
    }
    // A list that got shorter would have left numbers past its end. One point that went astray must not decide it.
    return after_.points.size() >= before_.points.size() && found.asWritten - found.mostAtPoint > 2 * found.mended &&
           found.gain() - found.mostAtPoint > 1.2 * chance && found.mostAtEdge > 0.25 && !moveAsOnePiece() &&
           !repeatsNewTriangle() && roughening() > 0.5;
  }

  /// For points that were paired only roughly. Even so, they must make a far better surface.
  bool holdsByArrangement(const Motion& motion) {
    const Distortion found = distortion(motion);
    return found.asWritten > 1.25 * found.mended && found.gain() > 2 * std::sqrt(found.spread) && !moveAsOnePiece() &&
           roughening() > 0.25;
  }

  /// Whether the points' places leave no doubt. Lines that were both inserted and reordered may be a shift of points
  /// that an honest move had put in each other's places.
  bool isCertainByPlace(const Motion& motion) const {
    // A point that is only close to an old place was moved there, maybe with a part like the one that it replaced.
    const auto isIntact = [&](Index point) { return before_.points[point] == after_.points[newNumberOf(point)]; };
    const bool isOnlyReordered = before_.points.size() == after_.points.size() && motion.isIdentity() && gone_ == 0 &&
                                 std::ranges::all_of(misplaced_, isIntact);
    // Sorting the points of a symmetric model can look like mirroring it.
    const bool isMotionSure = motion.isIdentity() || (!motion.mirrors() && distortion(motion).mended < 0.01);
    return isMotionSure && 4 * gone_ <= misplaced_.size() && (isOnlyReordered || keepsOrder());
  }

  Distortion distortion(const Motion& motion) const {
    const double least = 50 * parent_.matching().tolerance;
    const auto excess = [&](double one, double other) {
      return one == other ? 0 : (one - other) / (one + other + least);
    };
    Distortion sum;
    std::vector<double> gainAt(before_.points.size());
    for (const StaleTriangle& stale : shift_.stale) {
      const Corners& written = after_.triangles.corners[stale.triangle];
      const auto isStale = [&](std::size_t corner) { return (stale.fields >> corner & 1) != 0; };
      const auto oldPoint = [&](std::size_t corner) {
        return isStale(corner) ? static_cast<Index>(written[corner]) : shift_.records.earlier[written[corner]];
      };
      for (std::size_t corner = 0, next = 2; corner < 3; next = corner++) {
        if (!isStale(corner) && !isStale(next)) {
          continue;
        }
        const double old =
            lengthOf(motion.ofDirection(between(before_.points[oldPoint(corner)], before_.points[oldPoint(next)])));
        const std::optional<double> now = lengthBetween(written[corner], written[next]);
        const std::optional<double> mended = lengthBetween(newNumberOf(oldPoint(corner)), newNumberOf(oldPoint(next)));
        const double harm = now ? std::abs(excess(*now, old)) : 1;
        // Renumbering does nothing for an edge to a point that is gone.
        const double left = mended ? std::abs(excess(*mended, old)) : harm;
        sum.asWritten += harm;
        sum.mended += left;
        sum.spread += (harm - left) * (harm - left);
        sum.mostAtEdge = std::max(sum.mostAtEdge, harm - left);
        gainAt[oldPoint(corner)] += harm - left;
        gainAt[oldPoint(next)] += harm - left;
      }
    }
    sum.mostAtPoint = std::ranges::max(gainAt);
    return sum;
  }

 private:
  Index newNumberOf(Index point) const { return shift_.records.later[point]; }
  bool exists(Index number) const { return number < after_.points.size(); }

  std::optional<double> lengthBetween(Index from, Index to) const {
    return exists(from) && exists(to) ? std::optional(lengthOf(between(after_.points[from], after_.points[to])))
                                      : std::nullopt;
  }

  /// The plainest sign: a point that triangles mean is now used by none, or its old number is past the end.
  bool leavesPointBehind() const {
    std::vector<std::uint8_t> isUsed(after_.points.size());
    for (const Corners& corners : after_.triangles.corners) {
      for (const std::int32_t point : corners) {
        if (exists(point)) {
          isUsed[point] = 1;
        }
      }
    }
    // Parts that changed places, beside a spare point, would pass for it but for their order.
    const bool isInOrder = keepsOrder();
    return std::ranges::any_of(
        misplaced_, [&](Index point) { return !exists(point) || (isInOrder && isUsed[newNumberOf(point)] == 0); });
  }

  /// Among points in one place, the order means nothing.
  bool keepsOrder() const {
    Index last = 0;
    for (const Index number : shift_.records.later) {
      if (number < last && after_.points[number] != after_.points[last]) {
        return false;
      }
      last = number == unpaired ? last : number;
    }
    return true;
  }

  /// Whether a triangle is there already as mending would make it. Then it did follow its points, and another has its
  /// old numbers: an exporter put a part of the same build before it, or its face was extruded.
  bool repeatsNewTriangle() const {
    std::set<Corners> added;
    for (const Index triangle : shift_.newTriangles) {
      added.insert(after_.triangles.corners[triangle]);
    }
    return std::ranges::any_of(
        shift_.stale, [&](const StaleTriangle& stale) { return added.contains(mendedCorners(after_, shift_, stale)); });
  }

  /// How much rougher the surface is as written than mended. It is below 0 for an edit that undoes a shift, and about 0
  /// for a sound model whose lines only happen to read as before.
  double roughening() {
    if (!roughening_) {
      roughening_ = isWhole_ ? rougherBy(after_.triangles.corners, mendedTriangles(after_, shift_), after_.points) : 1;
    }
    return *roughening_;
  }

  /// Where the first rows of a regular mesh were cut off, and the rest renumbered, the lines that are left read as the
  /// first ones did.
  bool mayBeCutOff() {
    return isWhole_ && after_.points.size() < before_.points.size() &&
           after_.triangles.size() < before_.triangles.size() && roughening() < 1;
  }

  /// Points that were moved can land on each other's old places, and then look renumbered.
  bool isNoMove() const {
    // An extrusion moves points, and appends new ones where they were.
    const auto appended =
        std::ranges::count_if(misplaced_, [&](Index point) { return newNumberOf(point) >= before_.points.size(); });
    // A part that was stretched along a grid leaves many of its old places empty, and a symmetric part that was turned
    // keeps the shapes of its triangles.
    return misplaced_.size() >= 2 * gone_ && 2 * appended <= std::ssize(misplaced_) &&
           distortion(parent_.matching().motion).mostAtEdge > 0.05 && !moveAsOnePiece() && !isSimplerAsMotion();
  }

  /// As a row does that is moved along a grid, or a ring that is turned by one of its steps. Two or three points that
  /// change places do so by chance.
  bool moveAsOnePiece() const {
    const double tolerance = 10 * parent_.matching().tolerance;
    const auto keepsDistanceTo = [&](Index other) {
      return std::ranges::all_of(misplaced_, [&](Index point) {
        const Vector old = between(after_.points[newNumberOf(point)], after_.points[newNumberOf(other)]);
        const Vector now = between(after_.points[point], after_.points[other]);
        return (misplaced_.size() > 4 ? std::abs(lengthOf(now) - lengthOf(old)) : lengthOf(now - old)) <= tolerance;
      });
    };
    return misplaced_.empty() ||
           (keepsDistanceTo(misplaced_.front()) && keepsDistanceTo(misplaced_[misplaced_.size() / 3]) &&
            keepsDistanceTo(misplaced_[2 * misplaced_.size() / 3]));
  }

  /// A symmetric model that was turned, and edited besides: fewer points miss the motion than runs were renumbered.
  bool isSimplerAsMotion() const {
    const Matching& matching = parent_.matching();
    std::size_t misses = 0;
    std::size_t runs = 0;
    for (Index point = 0; point < before_.points.size() && exists(point); ++point) {
      const Vector miss = matching.motion.of(before_.points[point]) - vectorOf(after_.points[point]);
      misses += lengthOf(miss) > matching.tolerance ? 1 : 0;
      runs += newNumberOf(point) != point && (point == 0 || newNumberOf(point) != newNumberOf(point - 1) + 1) ? 1 : 0;
    }
    return misses < runs;
  }

  /// The proof: with the references updated, more of the earlier version is drawn.
  bool isMendedByRenumbering(const Motion& motion) const {
    const Matching& matching = parent_.matching();
    const bool isSameMotion = motion.isIdentity() == matching.motion.isIdentity();
    const std::size_t now = isSameMotion ? drawnIn(matching) : drawnIn(matchUnder(motion, before_, after_, jobs_));
    return drawnIn(matchUnder(motion, before_, mendedModel(after_, shift_), jobs_)) > now;
  }

  Parent& parent_;
  const Model& before_;
  const Model& after_;
  unsigned jobs_;
  bool isWhole_;
  const Shift& shift_;
  /// Old points that are still there, while the stale triangles' number for them leads to another place.
  std::vector<Index> misplaced_;
  /// How many old points of the stale corners have left their places.
  std::size_t gone_ = 0;
  std::optional<double> roughening_;
};

/// A shift, and whether each point that it concerns is in its old place.
struct ShiftByPlace {
  std::optional<Shift> shift{};
  bool isExact = false;
};

ShiftByPlace shiftByPlace(Parent& parent, const Context& after, const Motion& motion, const Pairing& places) {
  Pairing lines = places;
  pairGaps(lines);
  std::optional<Shift> shift = staleReferencesOf(parent, after, std::move(lines));
  if (!shift) {
    return {};
  }
  PointShiftTest test(parent, after, *shift);
  if (!test.holdsByPlace(motion, places)) {
    return {};
  }
  shift->isFixInDoubt = shift->isFixInDoubt || !test.isCertainByPlace(motion);
  const bool isExact = !shift->isFixInDoubt && std::ranges::find(places.later, unpaired) == places.later.end();
  return {std::move(shift), isExact};
}

/// Takes the place of `shift` if it explains more.
void tryShiftByShape(Parent& parent, const Context& after, const Motion& motion, std::optional<Shift>& shift) {
  std::optional<Shift> other =
      staleReferencesOf(parent, after, alignPointLines(motion, parent.earlier().model, after.model));
  if (!other) {
    return;
  }
  PointShiftTest test(parent, after, *other);
  if (test.holdsByShape(motion) &&
      (!shift ||
       test.distortion(motion).gain() > PointShiftTest(parent, after, *shift).distortion(motion).gain() + 0.01)) {
    shift = std::move(other);
    shift->evidence = Shift::Evidence::Shapes;
  }
}

/// Whether most triangles keep their numbers, and many of a sample are much larger for it.
bool looksShredded(const Model& before, const Model& after) {
  const std::size_t stride = before.triangles.size() / 256 + 1;
  std::size_t grown = 0;
  for (std::size_t triangle = 0; triangle < before.triangles.size(); triangle += stride) {
    const Corners& corners = before.triangles.corners[triangle];
    grown += perimeterOf(after, corners) > 1.5 * perimeterOf(before, corners) ? stride : 0;
  }
  return 8 * grown > before.triangles.size() &&
         2 * std::ranges::count(pairTriangleLines(before, after).later, unpaired) < std::ssize(before.triangles);
}

/// For lines that were sorted or shuffled while their points moved.
std::optional<Shift> shiftByArrangement(Parent& parent, const Context& after) {
  const Model& before = parent.earlier().model;
  // The pairing sorts the points many times over.
  constexpr std::size_t mostPoints = 50'000;
  if (before.points.size() != after.model.points.size() || before.points.size() > mostPoints ||
      !after.document.isWhole() || !looksShredded(before, after.model)) {
    return std::nullopt;
  }
  const Motion& motion = parent.matching().motion;
  std::optional<Shift> shift = staleReferencesOf(parent, after, pairByArrangement(motion, before, after.model));
  if (!shift) {
    return std::nullopt;
  }
  // Added triangles count towards the roughness, so they must be read rightly first.
  settleNewTriangles(parent, after, *shift);
  if (!PointShiftTest(parent, after, *shift).holdsByArrangement(motion)) {
    return std::nullopt;
  }
  shift->evidence = Shift::Evidence::Shapes;
  shift->isPlaceInDoubt = true;
  return shift;
}

/// Points were only added or removed at the end, or a single one was moved.
bool keepsPointNumbers(std::span<const Point> before, std::span<const Point> after) {
  const auto [old, now] = std::ranges::mismatch(before, after);
  return old == before.end() || now == after.end() || std::equal(old + 1, before.end(), now + 1, after.end());
}

}  // namespace

std::optional<Shift> pointShiftSince(Parent& parent, const Context& after) {
  const Model& before = parent.earlier().model;
  if (keepsPointNumbers(before.points, after.model.points)) {
    return std::nullopt;
  }
  const auto isAllDrawn = [&] {
    return parent.matching().unchanged == std::min(before.triangles.size(), after.model.triangles.size());
  };
  // The plain slip is told without a matching, which is slow for a shredded model.
  const bool looksPlain =
      before.points.size() != after.model.points.size() && before.triangles.corners == after.model.triangles.corners;
  if (!looksPlain && (isAllDrawn() || parent.matching().isSculpted)) {
    return std::nullopt;
  }
  // To the matcher, a shift along a regular grid or ring can look like a motion, so standing still is tried first.
  ShiftByPlace found = looksPlain || !parent.matching().motion.isIdentity()
                           ? shiftByPlace(parent, after, {}, pairByPlace({}, before, after.model, after.jobs))
                           : shiftByPlace(parent, after, {}, parent.matching().places);
  if (!found.isExact && isAllDrawn()) {
    return std::nullopt;
  }
  if (!found.isExact && !parent.matching().motion.isIdentity()) {
    if (ShiftByPlace moved = shiftByPlace(parent, after, parent.matching().motion, parent.matching().places);
        moved.isExact || !found.shift) {
      found = std::move(moved);
    }
  }
  if (!found.isExact && parent.matching().inPlace < after.model.triangles.size()) {
    tryShiftByShape(parent, after, {}, found.shift);
    if (!parent.matching().motion.isIdentity()) {
      tryShiftByShape(parent, after, parent.matching().motion, found.shift);
    }
    if (!found.shift) {
      return shiftByArrangement(parent, after);
    }
  }
  if (found.shift) {
    settleNewTriangles(parent, after, *found.shift);
    // The triangles of a part that was pasted above may read just like some that the same edit removed.
    const bool mayBePasted =
        after.model.points.size() > before.points.size() && after.model.triangles.size() < before.triangles.size();
    found.shift->isFixInDoubt = found.shift->isFixInDoubt || mayBePasted;
  }
  return std::move(found.shift);
}

std::size_t drawnOnceMended(Parent& parent, const Context& after, const Shift* shift) {
  return shift == nullptr ? drawnIn(parent.matching())
                          : drawnIn(match(parent.earlier().model, mendedModel(after.model, *shift), after.jobs));
}

}  // namespace neurosis::rules
