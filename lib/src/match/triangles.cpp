#include "match/triangles.hpp"

#include <functional>
#include <string_view>

#include "mesh/prefetch.hpp"

namespace neurosis {
namespace {

matcher::Key keyOfName(std::string_view name) {
  return scrambled(std::hash<std::string_view>{}(name));
}

}  // namespace

Pairing pairTriangleLines(const Model& before, const Model& after, unsigned jobs) {
  const auto keysIn = [](const Model& model) {
    return [&model](Index triangle) {
      matcher::Key key = 1;
      for (const std::int32_t point : model.triangles.corners[triangle]) {
        key = matcher::mixed(key, static_cast<Index>(point));
      }
      return key;
    };
  };
  Pairing pairing(before.triangles.size(), after.triangles.size());
  matcher::pairBy(pairing, keysIn(before), keysIn(after), jobs);
  return pairing;
}

Pairing pairTextures(const Model& before, const Model& after) {
  Pairing pairing(before.textures.size(), after.textures.size());
  matcher::pairBy(
      pairing, [&](Index texture) { return keyOfName(before.textures[texture]); },
      [&](Index texture) { return keyOfName(after.textures[texture]); }, 1);
  return pairing;
}

}  // namespace neurosis

namespace neurosis::matcher {
namespace {

/// What two triangles must share to be paired, besides the keys of their points.
struct Likeness {
  bool winding = false;
  bool uvs = false;
  bool textureAndMesh = false;
};

/// One version's triangles, as keys.
class TriangleKeys {
 public:
  TriangleKeys(const Model& model, const Column<Key>& places, bool isMirrored)
      : triangles_(model.triangles), places_(places), isMirrored_(isMirrored) {
    std::ranges::transform(model.textures, std::back_inserter(textures_), keyOfName);
  }

  bool hasPoints(Index triangle) const {
    const auto [a, b, c] = triangles_.corners[triangle];
    return std::max({static_cast<Index>(a), static_cast<Index>(b), static_cast<Index>(c)}) < places_.size();
  }

  Key place(Index triangle, std::size_t corner) const { return places_[triangles_.corners[triangle][corner]]; }

  std::uint64_t uv(Index triangle, std::size_t corner) const {
    return bitsOf(triangles_.uvs[triangle][2 * corner], triangles_.uvs[triangle][2 * corner + 1]);
  }

  Key texture(Index triangle) const {
    const auto number = static_cast<Index>(triangles_.texture[triangle]);
    return number < textures_.size() ? textures_[number] : 0;
  }

  /// Whether it draws what a triangle of another version does, corner by corner.
  bool repeats(Index triangle, const TriangleKeys& other, Index was) const {
    return triangles_.uvs[triangle] == other.triangles_.uvs[was] && hasPoints(triangle) &&
           place(triangle, 0) == other.place(was, 0) && place(triangle, 1) == other.place(was, 1) &&
           place(triangle, 2) == other.place(was, 2) && texture(triangle) == other.texture(was) &&
           triangles_.mesh[triangle] == other.triangles_.mesh[was];
  }

  /// The same whichever corner comes first.
  Key drawn(Index triangle, const Likeness& likeness) const {
    // In a reordered model, the next triangles' points are far apart in memory.
    for (const Index point :
         triangles_.corners[std::min<std::size_t>(triangle + prefetchDistance, triangles_.size() - 1)]) {
      __builtin_prefetch(places_.data() + std::min<std::size_t>(point, places_.size()));
    }
    if (!hasPoints(triangle)) {
      return noKey;
    }
    const auto cornerKey = [&](std::size_t corner) {
      return likeness.uvs ? mixed(place(triangle, corner), uv(triangle, corner)) : place(triangle, corner);
    };
    const Key a = cornerKey(0);
    const Key b = cornerKey(isMirrored_ ? 2 : 1);
    const Key c = cornerKey(isMirrored_ ? 1 : 2);
    const auto side = [](Key from, Key to) { return from * (std::rotl(to, 31) | 1); };
    Key key = a + b + c + (likeness.winding ? side(a, b) + side(b, c) + side(c, a) : 0);
    if (likeness.textureAndMesh) {
      key += mixed(texture(triangle), static_cast<Index>(triangles_.mesh[triangle]));
    }
    return mixed(key, 0);
  }

  /// Its point numbers and UVs, in the order of its line.
  Key written(Index triangle) const {
    Key key = 0;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      key = mixed(mixed(key, static_cast<Index>(triangles_.corners[triangle][corner])), uv(triangle, corner));
    }
    return key;
  }

  /// The one corner whose point has no partner, if the other two have.
  std::optional<std::size_t> looseCorner(Index triangle, const std::vector<Index>& partners) const {
    if (!hasPoints(triangle)) {
      return std::nullopt;
    }
    const Corners& corners = triangles_.corners[triangle];
    const auto isLoose = [&](std::int32_t point) { return partners[point] == unpaired; };
    if (std::ranges::count_if(corners, isLoose) != 1) {
      return std::nullopt;
    }
    return std::ranges::find_if(corners, isLoose) - corners.begin();
  }

  /// All but the place of its loose corner.
  Key hinged(Index triangle, const std::vector<Index>& partners) const {
    const std::optional<std::size_t> loose = looseCorner(triangle, partners);
    if (!loose) {
      return noKey;
    }
    Key key = mixed(0, uv(triangle, *loose));
    for (const std::size_t step : {1U, 2U}) {
      const std::size_t corner = (*loose + (isMirrored_ ? 3 - step : step)) % 3;
      key = mixed(mixed(key, place(triangle, corner)), uv(triangle, corner));
    }
    return key;
  }

 private:
  const Triangles& triangles_;
  const Column<Key>& places_;
  std::vector<Key> textures_;
  bool isMirrored_;
};

/// Pairs triangles in stages, from the closest likeness to the loosest. Each stage sees what the others left.
class TriangleMatcher {
 public:
  TriangleMatcher(const Motion& motion, const Model& before, const Model& after, unsigned jobs)
      : before_(before),
        after_(after),
        jobs_(jobs),
        places_(pairPlaces(motion, before, after, jobs)),
        keysBefore_(before, places_.before, motion.mirrors()),
        keysAfter_(after, places_.after, false),
        matching_{motion,
                  places_.reach.tight,
                  Pairing(before.points.size(), after.points.size()),
                  {},
                  Pairing(before.triangles.size(), after.triangles.size()),
                  std::vector<Overlay>(after.triangles.size())} {}

  Attempt run() && {
    const std::size_t pointsInPlace = before_.points.size() - unpairedIn(places_.pairing.later).size();
    const bool isExact = 10 * places_.foundLoosely <= pointsInPlace;
    matching_.unchanged = pairInStep();
    matching_.unchanged += pairDrawn({.winding = true, .uvs = true, .textureAndMesh = true});
    matching_.inPlace = matching_.unchanged + pairDrawn({.winding = true, .uvs = true});
    matching_.inPlace += pairWritten();
    matching_.inPlace += pairDrawn({.winding = true});
    matching_.inPlace += pairDrawn({});
    const Pairing lines = pairMovedInList();
    pairHinged();
    pairUnusedPoints(lines);
    pairLeftPoints();
    const std::size_t score =
        4 * countPointsInOrder() + pointsInPlace + matching_.inPlace + matching_.unchanged + (isExact ? 1 : 0);
    const bool keepsEveryPoint = matching_.motion.isIdentity() && isExact && pointsInPlace == before_.points.size() &&
                                 std::ranges::is_sorted(places_.pairing.later);
    matching_.places = std::move(places_.pairing);
    return {std::move(matching_), score, pointsInPlace, isExact, keepsEveryPoint};
  }

 private:
  /// Where points were inserted or removed under the same triangles, those mislead. Of the motions that fit a symmetric
  /// model, the true one is then that which keeps the points in order. 0 for any other edit.
  std::size_t countPointsInOrder() const {
    if (before_.points.size() == after_.points.size() || before_.triangles.empty() || after_.triangles.empty() ||
        before_.triangles.corners.front() != after_.triangles.corners.front()) {
      return 0;
    }
    const std::vector<Index>& later = places_.pairing.later;
    std::size_t inOrder = 0;
    for (std::size_t point = 1; point < later.size(); ++point) {
      inOrder += later[point - 1] != unpaired && later[point] == later[point - 1] + 1 ? 1 : 0;
    }
    return inOrder;
  }

  /// Most edits leave most triangles on their lines, counted from the start or from the end. Those need no keys.
  std::size_t pairInStep() {
    Pairing& pairing = matching_.triangles;
    const std::size_t shared = isMirrored_ ? 0 : std::min(pairing.later.size(), pairing.earlier.size());
    const auto pairFrom = [&](std::size_t firstBefore, std::size_t firstAfter) {
      parallelBlocks(jobs_, shared, [&](Index begin, Index end) {
        for (Index step = begin; step < end; ++step) {
          const auto was = static_cast<Index>(firstBefore + step);
          const auto triangle = static_cast<Index>(firstAfter + step);
          if (pairing.later[was] == unpaired && pairing.earlier[triangle] == unpaired &&
              keysAfter_.repeats(triangle, keysBefore_, was)) {
            pairing.join(was, triangle);
            matching_.overlays[triangle].isUnchanged = true;
          }
        }
      });
    };
    pairFrom(0, 0);
    if (pairing.later.size() != pairing.earlier.size()) {
      pairFrom(pairing.later.size() - shared, pairing.earlier.size() - shared);
    }
    for (Index triangle = 0; triangle < pairing.earlier.size(); ++triangle) {
      if (pairing.earlier[triangle] != unpaired) {
        followTriangle(pairing.earlier[triangle], triangle);
      }
    }
    leftBefore_ = unpairedIn(pairing.later);
    leftAfter_ = unpairedIn(pairing.earlier);
    return pairing.earlier.size() - leftAfter_.size();
  }

  /// Returns how many it paired. `lay(was, triangle)` gives the overlay of each new pair.
  template <typename KeyBefore, typename KeyAfter, typename Lay>
  std::size_t stage(const KeyBefore& keyBefore, const KeyAfter& keyAfter, const Lay& lay) {
    if (leftBefore_.empty() || leftAfter_.empty()) {
      return 0;
    }
    Pairing& pairing = matching_.triangles;
    KeyedRecords before = keyed(std::move(leftBefore_), keyBefore, jobs_);
    KeyedRecords after = keyed(std::move(leftAfter_), keyAfter, jobs_);
    pairKeys(before, after, pairing, jobs_);
    leftBefore_ = std::move(before.records);
    leftAfter_ = std::move(after.records);
    for (std::size_t at = 0; at < leftAfter_.size(); ++at) {
      prefetchPartner(at);
      const Index triangle = leftAfter_[at];
      if (const Index was = pairing.earlier[triangle]; was != unpaired) {
        matching_.overlays[triangle] = lay(was, triangle);
        followTriangle(was, triangle);
      }
    }
    std::erase_if(leftBefore_, [&](Index triangle) { return pairing.later[triangle] != unpaired; });
    return std::erase_if(leftAfter_, [&](Index triangle) { return pairing.earlier[triangle] != unpaired; });
  }

  /// In a reordered model, each partner and each of its points is far from the last in memory. The corners are fetched
  /// first, and what they lead to a little later. It must be inlined, or g++ drops the call as having no effect.
  [[gnu::always_inline]] void prefetchPartner(std::size_t at) const {
    constexpr std::size_t ahead = 12;
    if (at + 2 * ahead >= leftAfter_.size()) {
      return;
    }
    const std::vector<Index>& partners = matching_.triangles.earlier;
    if (const Index was = partners[leftAfter_[at + 2 * ahead]]; was != unpaired) {
      __builtin_prefetch(&before_.triangles.corners[was]);
    }
    const Index triangle = leftAfter_[at + ahead];
    for (std::size_t corner = 0; corner < 3 && partners[triangle] != unpaired; ++corner) {
      const Index from = before_.triangles.corners[partners[triangle]][corner];
      __builtin_prefetch(&places_.before[from]);
      __builtin_prefetch(&matching_.points.later[from]);
      if (const Index to = after_.triangles.corners[triangle][corner]; to < after_.points.size()) {
        __builtin_prefetch(&places_.after[to]);
        __builtin_prefetch(&matching_.points.earlier[to]);
      }
    }
  }

  void followTriangle(Index was, Index triangle) {
    Pairing& points = matching_.points;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const auto from =
          static_cast<Index>(before_.triangles.corners[was][matching_.overlays[triangle].cornerBefore[corner]]);
      const auto to = static_cast<Index>(after_.triangles.corners[triangle][corner]);
      if (to < after_.points.size()) {
        points.later[from] = points.later[from] == unpaired ? to : points.later[from];
        points.earlier[to] = points.earlier[to] == unpaired ? from : points.earlier[to];
      }
    }
  }

  /// The way of laying one on the other that makes most places agree, then most UVs. A tie keeps the face.
  Overlay closestOverlay(Index was, Index triangle) const {
    static constexpr std::array<std::array<std::uint8_t, 3>, 6> orders{
        {{0, 1, 2}, {1, 2, 0}, {2, 0, 1}, {0, 2, 1}, {2, 1, 0}, {1, 0, 2}}};
    const auto placesOf = [](const TriangleKeys& keys, Index index) {
      return std::array{keys.place(index, 0), keys.place(index, 1), keys.place(index, 2)};
    };
    const std::array from = placesOf(keysBefore_, was);
    const std::array to = placesOf(keysAfter_, triangle);
    const bool repeatsPlace = to[0] == to[1] || to[1] == to[2] || to[0] == to[2];
    Overlay best;
    int most = -1;
    for (std::size_t step = 0; step < orders.size(); ++step) {
      const auto& order = orders[(step + (isMirrored_ ? 3 : 0)) % orders.size()];
      if (!repeatsPlace && to == std::array{from[order[0]], from[order[1]], from[order[2]]}) {
        return {order};
      }
      int agreement = 0;
      for (std::size_t corner = 0; corner < 3; ++corner) {
        agreement += from[order[corner]] == to[corner] ? 4 : 0;
        agreement += repeatsPlace && keysBefore_.uv(was, order[corner]) == keysAfter_.uv(triangle, corner) ? 1 : 0;
      }
      if (agreement > most) {
        most = agreement;
        best = {order};
      }
    }
    return best;
  }

  std::size_t pairDrawn(const Likeness& likeness) {
    return stage([&](Index triangle) { return keysBefore_.drawn(triangle, likeness); },
                 [&](Index triangle) { return keysAfter_.drawn(triangle, likeness); },
                 [&](Index was, Index triangle) {
                   return Overlay{closestOverlay(was, triangle).cornerBefore, likeness.textureAndMesh};
                 });
  }

  /// A triangle whose line reads as before is the same one, wherever its points went. Returns how many are in place.
  std::size_t pairWritten() {
    std::size_t inPlace = 0;
    stage([&](Index triangle) { return keysBefore_.written(triangle); },
          [&](Index triangle) { return keysAfter_.written(triangle); },
          [&](Index was, Index triangle) {
            inPlace += keysBefore_.drawn(was, {}) == keysAfter_.drawn(triangle, {}) ? 1 : 0;
            return Overlay{};
          });
    return inPlace;
  }

  /// Takes a point that has no partner by place for the one on its line, and sees which triangles then agree.
  Pairing pairMovedInList() {
    Pairing lines = places_.pairing;
    pairGaps(lines);
    const Column<Index> moved = unpairedIn(places_.pairing.later);
    for (const Index point : moved) {
      if (lines.later[point] != unpaired) {
        places_.before[point] = places_.after[lines.later[point]];
      }
    }
    if (!moved.empty()) {
      pairDrawn({.winding = true});
      pairDrawn({});
    }
    return lines;
  }

  /// For a point that moved in a model that was also reordered: its triangles still hinge on their other two points.
  /// Each round reaches one ring of points further.
  void pairHinged() {
    constexpr int mostRounds = 6;
    Pairing& points = matching_.points;
    for (Index point = 0; point < before_.points.size(); ++point) {
      const Index partner = places_.pairing.later[point];
      if (partner != unpaired && points.later[point] == unpaired && points.earlier[partner] == unpaired) {
        points.join(point, partner);
      }
    }
    for (int round = 0; round < mostRounds; ++round) {
      const std::size_t paired = stage([&](Index triangle) { return keysBefore_.hinged(triangle, points.later); },
                                       [&](Index triangle) { return keysAfter_.hinged(triangle, points.earlier); },
                                       [&](Index was, Index triangle) { return closestOverlay(was, triangle); });
      if (paired == 0) {
        break;
      }
      for (Index point = 0; point < before_.points.size(); ++point) {
        if (points.later[point] != unpaired) {
          places_.before[point] = places_.after[points.later[point]];
        }
      }
      pairDrawn({.winding = true});
    }
  }

  /// No triangle tells where an unused point went, so its line does.
  void pairUnusedPoints(Pairing lines) {
    for (const Index triangle : leftBefore_) {
      for (const std::int32_t point : before_.triangles.corners[triangle]) {
        lines.later[point] = unpaired;
      }
    }
    for (const Index point : unpairedIn(matching_.points.later)) {
      if (const Index partner = lines.later[point];
          partner != unpaired && matching_.points.earlier[partner] == unpaired) {
        matching_.points.join(point, partner);
      }
    }
  }

  /// Of several points in one place, those whose triangles have no partners share that of another.
  void pairLeftPoints() {
    const auto fill = [](std::vector<Index>& partners, const std::vector<Index>& byPlace) {
      std::ranges::transform(partners, byPlace, partners.begin(),
                             [](Index own, Index other) { return own == unpaired ? other : own; });
    };
    fill(matching_.points.later, places_.pairing.later);
    fill(matching_.points.earlier, places_.pairing.earlier);
  }

  const Model& before_;
  const Model& after_;
  unsigned jobs_;
  Places places_;
  TriangleKeys keysBefore_;
  TriangleKeys keysAfter_;
  Matching matching_;
  bool isMirrored_ = matching_.motion.mirrors();
  Column<Index> leftBefore_;
  Column<Index> leftAfter_;
};

}  // namespace

Attempt attempt(const Motion& motion, const Model& before, const Model& after, unsigned jobs) {
  return TriangleMatcher(motion, before, after, jobs).run();
}

}  // namespace neurosis::matcher
