#include "match/motions.hpp"

#include <numeric>

#include "match/point_grid.hpp"
#include "mesh/scramble.hpp"

namespace neurosis::matcher {
namespace {

constexpr std::size_t sampleSize = 48;

using Triple = std::array<Vector, 3>;

/// A point and three directions.
struct Frame {
  Vector origin;
  Triple axes;

  double volume() const { return dot(axes[0], cross(axes[1], axes[2])); }
  /// Rounding would decide a motion that is taken from it.
  bool isFlat() const { return std::abs(volume()) <= 1e-4 * lengthOf(axes[0]) * lengthOf(axes[1]) * lengthOf(axes[2]); }
};

/// The third axis is the normal, of a length that grows with the triangle's.
Frame frameOf(const Triple& corners, bool isMirrored) {
  const Vector first = corners[1] - corners[0];
  const Vector second = corners[2] - corners[0];
  const Vector normal = cross(first, second);
  return {corners[0], {first, second, (isMirrored ? -1 : 1) * std::sqrt(lengthOf(normal)) * normalized(normal)}};
}

std::optional<Motion> motionBetween(const Frame& from, const Frame& to) {
  if (from.isFlat() || to.isFlat()) {
    return std::nullopt;
  }
  Motion motion{{}, {}};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Vector inverseRow = (1 / from.volume()) * cross(from.axes[(axis + 1) % 3], from.axes[(axis + 2) % 3]);
    motion.axes[0] = motion.axes[0] + inverseRow.x * to.axes[axis];
    motion.axes[1] = motion.axes[1] + inverseRow.y * to.axes[axis];
    motion.axes[2] = motion.axes[2] + inverseRow.z * to.axes[axis];
  }
  motion.offset = to.origin - motion.ofDirection(from.origin);
  return motion;
}

bool keepsShapes(const Motion& motion) {
  const double scale = motion.scale();
  return std::ranges::all_of(motion.axes, [&](const Vector& axis) { return lengthOf(axis) < 1.005 * scale; });
}

/// Positions below `count`: all of them, or a spread.
std::vector<Index> sampleBelow(std::size_t count) {
  std::vector<Index> sample(std::min(count, sampleSize));
  for (std::size_t draw = 0; draw < sample.size(); ++draw) {
    sample[draw] = static_cast<Index>(count <= sampleSize ? draw : drawnBelow(count, draw));
  }
  std::ranges::sort(sample);
  return sample;
}

/// A point of each version that may be the same one.
struct Link {
  Point from;
  Point to;
  /// Where the lists differ in length, the one found by counting from the other end. Either supports a motion.
  Point otherTo;
};

template <typename Measure>
const Link& greatestBy(std::span<const Link> links, const Measure& measure) {
  return *std::ranges::max_element(links, {}, [&](const Link& link) { return measure(link.from); });
}

/// The motions that the four most widely spread of these links give: two that keep shapes, and one that may stretch.
std::array<std::optional<Motion>, 3> motionsThrough(std::span<const Link> links) {
  const Link& a = links.front();
  const Link& b = greatestBy(links, [&](const Point& point) { return lengthOf(between(a.from, point)); });
  const auto normalWith = [&](const Point& point) { return cross(between(a.from, b.from), between(a.from, point)); };
  const Link& c = greatestBy(links, [&](const Point& point) { return lengthOf(normalWith(point)); });
  const Link& d =
      greatestBy(links, [&](const Point& point) { return std::abs(dot(normalWith(c.from), between(a.from, point))); });
  const Triple from{vectorOf(a.from), vectorOf(b.from), vectorOf(c.from)};
  const Triple to{vectorOf(a.to), vectorOf(b.to), vectorOf(c.to)};
  Frame solidFrom = frameOf(from, false);
  Frame solidTo = frameOf(to, false);
  solidFrom.axes[2] = between(a.from, d.from);
  solidTo.axes[2] = between(a.to, d.to);
  return {motionBetween(frameOf(from, false), frameOf(to, false)),
          motionBetween(frameOf(from, false), frameOf(to, true)), motionBetween(solidFrom, solidTo)};
}

/// Random sample consensus. The links are in the order of the points.
std::optional<Motion> motionOfMost(std::vector<Link> links, double medianEdge) {
  const auto missOf = [](const Motion& motion, const Link& link) {
    const Vector place = motion.of(link.from);
    return std::min(distanceBetween(place, link.to), distanceBetween(place, link.otherTo));
  };
  // A link counts once within the loose reach, and again within the tight one.
  const auto supportOf = [&](const Motion& motion) {
    const Reach reach = reachUnder(motion, medianEdge);
    std::size_t support = 0;
    for (const Link& link : links) {
      const double miss = missOf(motion, link);
      support += (miss <= reach.loose ? 1 : 0) + (miss <= reach.tight ? 1 : 0);
    }
    return support;
  };
  // Any four links fit some motion, so they alone prove nothing, unless there are no more and it keeps shapes.
  std::size_t most = std::max({supportOf({}), links.size() / 2, std::min<std::size_t>(2 * links.size() - 1, 8)});
  std::optional<Motion> best;
  const auto consider = [&](std::span<const Link> some) {
    if (most == 2 * links.size() || some.empty()) {
      return;
    }
    for (const std::optional<Motion>& motion : motionsThrough(some)) {
      const bool isProvable = motion && (links.size() > 4 || keepsShapes(*motion));
      if (const std::size_t support = isProvable ? supportOf(*motion) : 0; support > most) {
        most = support;
        best = motion;
      }
    }
  };
  // All links give the most precise motion. A run of them, or a few, may leave out those that another edit touched.
  consider(links);
  const std::size_t third = std::max(links.size() / 3, std::min<std::size_t>(links.size(), 4));
  for (const std::size_t begin : {std::size_t{0}, (links.size() - third) / 2, links.size() - third}) {
    consider(std::span(links).subspan(begin, third));
  }
  constexpr std::size_t rounds = 16;
  for (std::size_t round = 0; round < rounds && links.size() > 4; ++round) {
    for (std::size_t at = 0; at < 4; ++at) {
      std::swap(links[at], links[at + drawnBelow(links.size() - at, 4 * round + at)]);
    }
    consider(std::span(links).first(4));
  }
  if (best) {
    std::vector<Link> fitting = links;
    std::erase_if(fitting, [&](const Link& link) {
      return distanceBetween(best->of(link.from), link.to) > reachUnder(*best, medianEdge).loose;
    });
    consider(fitting);
  }
  return best;
}

/// The 48 ways to turn or mirror one box onto another along the axes, with one scale.
void addBoxMotions(const Model& before, const Model& after, std::vector<Motion>& motions) {
  const Bounds from = boundsOf(before).value_or(Bounds{});
  const Bounds to = boundsOf(after).value_or(Bounds{});
  if (from.longestSide() == 0 || to.longestSide() == 0) {
    return;
  }
  const double scale = to.longestSide() / from.longestSide();
  const auto centreOf = [](const Bounds& box) { return 0.5 * (vectorOf(box.min) + vectorOf(box.max)); };
  std::array<std::size_t, 3> order{0, 1, 2};
  do {
    for (unsigned signs = 0; signs < 8; ++signs) {
      Motion& motion = motions.emplace_back();
      for (std::size_t axis = 0; axis < 3; ++axis) {
        motion.axes[axis] = ((signs >> axis & 1) != 0 ? -scale : scale) * Motion{}.axes[order[axis]];
      }
      motion.offset = centreOf(to) - motion.ofDirection(centreOf(from));
    }
  } while (std::ranges::next_permutation(order).found);
}

/// The corners of the `count` largest triangles, the largest first.
std::vector<Triple> largestTriangles(const Model& model, std::size_t count) {
  std::vector<std::pair<double, Triple>> largest;
  for (const Corners& corners : model.triangles.corners) {
    if (std::ranges::any_of(corners, [&](std::int32_t at) { return static_cast<Index>(at) >= model.points.size(); })) {
      continue;
    }
    const Triple places{vectorOf(model.points[corners[0]]), vectorOf(model.points[corners[1]]),
                        vectorOf(model.points[corners[2]])};
    const Vector normal = cross(places[1] - places[0], places[2] - places[0]);
    if (const double size = dot(normal, normal); largest.size() < count || size > largest.back().first) {
      largest.emplace(std::ranges::find_if(largest, [&](const auto& other) { return other.first < size; }), size,
                      places);
      largest.resize(std::min(largest.size(), count));
    }
  }
  std::vector<Triple> triangles;
  std::ranges::transform(largest, std::back_inserter(triangles), [](const auto& entry) { return entry.second; });
  return triangles;
}

/// For a turn by any angle, or bounds that an added part has changed. Many triangles may tie for the largest.
void addTriangleMotions(const Model& before, const Model& after, std::vector<Motion>& motions) {
  constexpr std::size_t mostTies = 32;
  const std::vector<Triple> targets = largestTriangles(after, mostTies);
  for (const Triple& source : largestTriangles(before, 1)) {
    for (const Triple& target : targets) {
      std::array<std::size_t, 3> order{0, 1, 2};
      do {
        for (const bool isMirrored : {false, true}) {
          const std::optional<Motion> motion = motionBetween(
              frameOf(source, false), frameOf({target[order[0]], target[order[1]], target[order[2]]}, isMirrored));
          if (motion && keepsShapes(*motion)) {
            motions.push_back(*motion);
          }
        }
      } while (std::ranges::next_permutation(order).found);
    }
  }
}

}  // namespace

std::vector<Motion> motionsByNumber(const Model& before, const Model& after) {
  const std::size_t shared = std::min(before.points.size(), after.points.size());
  std::vector<Motion> motions;
  for (const bool isFromEnd : {false, true}) {
    if (shared < 3 || (isFromEnd && before.points.size() == after.points.size())) {
      break;
    }
    std::vector<Link> links;
    for (const Index at : sampleBelow(shared)) {
      const std::size_t point = isFromEnd ? before.points.size() - 1 - at : at;
      // Past either end of the later list, the nearest point stands in.
      const std::size_t last = after.points.size() - 1;
      const std::size_t sameNumber = std::min(point, last);
      const std::size_t sameFromEnd = last - std::min(before.points.size() - 1 - point, last);
      links.push_back({before.points[point], after.points[isFromEnd ? sameFromEnd : sameNumber],
                       after.points[isFromEnd ? sameNumber : sameFromEnd]});
    }
    if (const std::optional<Motion> motion = motionOfMost(std::move(links), medianEdgeOf(before))) {
      motions.push_back(*motion);
    }
  }
  return motions;
}

std::vector<Motion> motionsByShape(const Model& before, const Model& after) {
  std::vector<Motion> guesses;
  addBoxMotions(before, after, guesses);
  const double medianEdge = medianEdgeOf(before);
  const double radius = reachUnder(guesses.empty() ? Motion{} : guesses.front(), medianEdge).loose;
  addTriangleMotions(before, after, guesses);

  std::vector<Index> all(after.points.size());
  std::iota(all.begin(), all.end(), Index{0});
  const PointGrid grid(after.points, all, radius);
  const std::vector<Index> sample = sampleBelow(before.points.size());
  const auto isAlike = [&](const Motion& one, const Motion& other) {
    const double tight = reachUnder(one, medianEdge).tight;
    return one.mirrors() == other.mirrors() && std::ranges::all_of(sample, [&](Index point) {
             return lengthOf(one.of(before.points[point]) - other.of(before.points[point])) <= tight;
           });
  };
  std::vector<std::pair<std::size_t, Motion>> ranked;
  for (const Motion& motion : guesses) {
    const double within = reachUnder(motion, medianEdge).loose;
    std::size_t misses = 0;
    for (std::size_t at = 0; at < sample.size() && 2 * misses < sample.size(); ++at) {
      misses += grid.nearest(motion.of(before.points[sample[at]]), within) == unpaired ? 1 : 0;
    }
    if (2 * misses < sample.size() && !isAlike(motion, {}) &&
        std::ranges::none_of(ranked, [&](const auto& other) { return isAlike(motion, other.second); })) {
      ranked.emplace_back(2 * misses + (motion.mirrors() ? 1 : 0), motion);
    }
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
  std::vector<Motion> motions;
  std::ranges::transform(ranked, std::back_inserter(motions), [](const auto& entry) { return entry.second; });
  return motions;
}

}  // namespace neurosis::matcher
