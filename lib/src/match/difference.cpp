#include "neurosis/difference.hpp"

#include <set>

#include "match/keys.hpp"
#include "mesh/prefetch.hpp"

namespace neurosis {
namespace {

/// Whether two values differ by more than one step of the sixth decimal, or of the float where that is coarser.
/// `unit` is less than 1 for a model so small that the sixth decimal matters.
bool differsBeyondRounding(double before, double after, double unit = 1) {
  return std::abs(before - after) > 1.01e-6 * unit + std::numeric_limits<float>::epsilon() * std::abs(before);
}

Vector sizeOfUsed(const Model& model) {
  std::vector<std::uint8_t> isUsed(model.points.size());
  for (const Corners& corners : model.triangles.corners) {
    isUsed[corners[0]] = isUsed[corners[1]] = isUsed[corners[2]] = 1;
  }
  Bounds bounds = Bounds::none();
  for (std::size_t point = 0; point < isUsed.size(); ++point) {
    if (isUsed[point] != 0) {
      bounds.add(model.points[point]);
    }
  }
  return model.triangles.empty() ? Vector{} : between(bounds.min, bounds.max);
}

std::vector<std::string> namesOnlyIn(const Model& model, const Model& other) {
  std::set<std::string_view> seen(other.textures.begin(), other.textures.end());
  std::vector<std::string> names;
  std::ranges::copy_if(model.textures, std::back_inserter(names),
                       [&](const std::string& name) { return seen.insert(name).second; });
  return names;
}

/// Counts what differs between paired triangles.
class PairComparer {
 public:
  PairComparer(const Model& before, const Model& after, const Matching& matching)
      : before_(before), after_(after), matching_(matching) {}

  /// Without a motion in `difference`, the matching's own is not allowed for. Returns how many points it looked at.
  std::size_t countMoves(Difference& difference) const {
    const Motion motion = difference.motion.value_or(Motion{});
    const double unit = std::min(1.0, 10 * lengthOf(difference.sizeBefore));
    Touched& touched = difference.touched.moved = {};
    difference.farthestMove = 0;
    Selection moved(before_.points.size());
    const auto compare = [&](Index from, Index to) {
      const Vector place = motion.of(before_.points[from]);
      const Vector now = vectorOf(after_.points[to]);
      const bool hasMoved = difference.motion ? lengthOf(now - place) > matching_.tolerance
                                              : differsBeyondRounding(place.x, now.x, unit) ||
                                                    differsBeyondRounding(place.y, now.y, unit) ||
                                                    differsBeyondRounding(place.z, now.z, unit);
      if (hasMoved && !moved.contains(from)) {
        moved.add(from);
        touched.before.points.push_back(from);
        touched.after.points.push_back(to);
      }
      difference.farthestMove =
          hasMoved ? std::max(difference.farthestMove, lengthOf(now - place)) : difference.farthestMove;
    };
    Selection isDrawn(before_.points.size());
    for (Index was = 0; was < before_.triangles.size(); ++was) {
      if (matching_.triangles.later[was] != unpaired) {
        std::ranges::for_each(before_.triangles.corners[was], [&](Index point) { isDrawn.add(point); });
      }
    }
    std::size_t points = 0;
    isDrawn.forEach([&](Index point) {
      const Index ahead =
          matching_.points.later[std::min<std::size_t>(point + prefetchDistance, before_.points.size() - 1)];
      __builtin_prefetch(after_.points.data() + std::min<std::size_t>(ahead, after_.points.size()));
      compare(point, matching_.points.later[point]);
      ++points;
    });
    // A point may have been split, with only some of its triangles moving.
    forEachPair([&](Index was, Index triangle) {
      const Overlay& overlay = matching_.overlays[triangle];
      for (std::size_t corner = 0; corner < 3 && !overlay.isUnchanged; ++corner) {
        compare(before_.triangles.corners[was][overlay.cornerBefore[corner]],
                after_.triangles.corners[triangle][corner]);
      }
    });
    difference.pointsMoved = touched.after.points.size();
    return points;
  }

  void countLooks(Difference& difference) const {
    const bool isMirrored = difference.motion && difference.motion->mirrors();
    forEachPair([&](Index was, Index triangle) {
      const Overlay& overlay = matching_.overlays[triangle];
      const auto note = [&](bool differs, std::size_t& count, Touched& touched) {
        if (differs) {
          ++count;
          touched.before.triangles.push_back(was);
          touched.after.triangles.push_back(triangle);
        }
      };
      note(overlay.isReversed() != isMirrored && !repeatsPlace(triangle), difference.trianglesFlipped,
           difference.touched.flipped);
      if (!overlay.isUnchanged) {
        note(textureNameOf(before_, was) != textureNameOf(after_, triangle), difference.trianglesRetextured,
             difference.touched.retextured);
        note(before_.triangles.mesh[was] != after_.triangles.mesh[triangle], difference.trianglesRegrouped,
             difference.touched.regrouped);
        note(hasOtherUvs(was, triangle), difference.trianglesWithOtherUvs, difference.touched.withOtherUvs);
      }
    });
  }

 private:
  template <typename Visit>
  void forEachPair(const Visit& visit) const {
    for (Index triangle = 0; triangle < after_.triangles.size(); ++triangle) {
      if (const Index was = matching_.triangles.earlier[triangle]; was != unpaired) {
        visit(was, triangle);
      }
    }
  }

  /// Such a triangle has no face to turn.
  bool repeatsPlace(Index triangle) const {
    const auto [a, b, c] = after_.triangles.corners[triangle];
    const Column<Point>& points = after_.points;
    return points[a] == points[b] || points[b] == points[c] || points[a] == points[c];
  }

  bool hasOtherUvs(Index was, Index triangle) const {
    for (std::size_t value = 0; value < Uvs{}.size(); ++value) {
      const std::size_t corner = matching_.overlays[triangle].cornerBefore[value / 2];
      if (differsBeyondRounding(before_.triangles.uvs[was][2 * corner + value % 2],
                                after_.triangles.uvs[triangle][value])) {
        return true;
      }
    }
    return false;
  }

  const Model& before_;
  const Model& after_;
  const Matching& matching_;
};

}  // namespace

Difference differenceOf(const Model& before, const Model& after, unsigned jobs) {
  Difference difference{.sizeBefore = sizeOfUsed(before), .sizeAfter = sizeOfUsed(after)};
  difference.isIdentical = identical(before, after);
  if (difference.isIdentical) {
    return difference;
  }
  const Matching matching = match(before, after, jobs);
  const PairComparer comparer(before, after, matching);
  if (!matching.motion.isIdentity()) {
    difference.motion = matching.motion;
  }
  // Where only a large part followed the motion, it is plainer to say that the part's points moved.
  if (const std::size_t points = comparer.countMoves(difference);
      difference.motion && 5 * difference.pointsMoved > points) {
    difference.motion.reset();
    comparer.countMoves(difference);
  }
  comparer.countLooks(difference);

  const Column<Index> added = matcher::unpairedIn(matching.triangles.earlier);
  const Column<Index> removed = matcher::unpairedIn(matching.triangles.later);
  difference.trianglesAdded = added.size();
  difference.trianglesRemoved = removed.size();
  difference.touched.added.after.triangles.assign(added.begin(), added.end());
  difference.touched.removed.before.triangles.assign(removed.begin(), removed.end());
  // Points that were welded or split share a partner, so only the counts tell of them.
  const std::size_t kept = std::min(before.points.size() - matcher::unpairedIn(matching.points.later).size(),
                                    after.points.size() - matcher::unpairedIn(matching.points.earlier).size());
  difference.pointsAdded = after.points.size() - kept;
  difference.pointsRemoved = before.points.size() - kept;
  difference.texturesAdded = namesOnlyIn(after, before);
  difference.texturesRemoved = namesOnlyIn(before, after);
  return difference;
}

}  // namespace neurosis
