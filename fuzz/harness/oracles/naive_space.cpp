#include "harness/oracles/naive_space.hpp"

#include <limits>
#include <set>
#include <vector>

#include "harness/oracles/naive_geometry.hpp"
#include "harness/oracles/naive_texels.hpp"
#include "neurosis/rule.hpp"

namespace neurosis::harness {
namespace {

constexpr long double endless = std::numeric_limits<long double>::infinity();

template <typename Count>
CountRange countBothWays(const Count& count) {
  return {count(Limits{0.99L, 1.01L}), count(Limits{1.01L, 0.99L})};
}

Limits scaled(const Limits& limits, long double factor) {
  return {limits.small * factor, limits.large * factor};
}

long double longestSideAround(const std::vector<Outline>& outlines) {
  long double longest = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    long double low = endless;
    long double high = -endless;
    for (const Outline& outline : outlines) {
      for (const Point& point : outline) {
        low = std::min<long double>(low, point[axis]);
        high = std::max<long double>(high, point[axis]);
      }
    }
    longest = std::max(longest, high - low);
  }
  return longest;
}

/// The least and the greatest distance of the corners from a place, along a direction.
std::pair<long double, long double> shadowOf(const Outline& outline, const Point& from, const Place& direction) {
  const auto at = [&](std::size_t corner) { return product(arrow(from, outline[corner]), direction); };
  const auto [low, high] = std::minmax({at(0), at(1), at(2)});
  return {low / lengthOf(direction), high / lengthOf(direction)};
}

/// Whether they stay caught when one is moved this far along the direction, either way.
bool areCaught(const Outline& a, const Outline& b, const Place& direction, long double distance) {
  if (lengthOf(direction) == 0) {
    return true;
  }
  const auto [aLow, aHigh] = shadowOf(a, a[0], direction);
  const auto [bLow, bHigh] = shadowOf(b, a[0], direction);
  return aHigh - bLow > distance && bHigh - aLow > distance;
}

bool penetrate(const Outline& a, const Outline& b, long double depth) {
  bool caught = areCaught(a, b, normalOf(a), depth) && areCaught(a, b, normalOf(b), depth);
  for (std::size_t sides = 0; caught && sides < 9; ++sides) {
    caught = areCaught(a, b, normalOf(sideOf(a, sides / 3), sideOf(b, sides % 3)), depth);
  }
  return caught;
}

bool overlapSeenAlong(const Place& normal, const Outline& a, const Outline& b, long double depth) {
  bool caught = true;
  for (std::size_t side = 0; caught && side < 6; ++side) {
    caught = areCaught(a, b, normalOf(normal, sideOf(side < 3 ? a : b, side % 3)), depth);
  }
  return caught;
}

bool liesOn(const Outline& host, const Outline& guest, const Limits& limits) {
  const Place normal = normalOf(host);
  const auto [low, high] = shadowOf(guest, host[0], normal);
  return std::max(-low, high) <= limits.small &&
         product(normal, normalOf(guest)) >= 0.9L * lengthOf(normal) * lengthOf(normalOf(guest)) &&
         overlapSeenAlong(normal, host, guest, limits.large);
}

/// Only to save time: triangles whose boxes are further apart than this do not meet.
bool areApart(const Outline& a, const Outline& b, long double distance) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto [aLow, aHigh] = std::minmax({a[0][axis], a[1][axis], a[2][axis]});
    const auto [bLow, bHigh] = std::minmax({b[0][axis], b[1][axis], b[2][axis]});
    if (aLow > bHigh + distance || bLow > aHigh + distance) {
      return true;
    }
  }
  return false;
}

/// The triangles of three points that repeat no earlier one.
std::vector<Index> distinctFaces(const Column<Corners>& faces) {
  std::vector<Index> kept;
  for (Index face = 0; face < faces.size(); ++face) {
    const auto isOriginal = [&](Index earlier) { return isSameFace(faces[earlier], faces[face]); };
    if (hasThreePoints(faces[face]) && std::ranges::none_of(kept, isOriginal)) {
      kept.push_back(face);
    }
  }
  return kept;
}

/// How many of the triangles pair with an earlier one.
template <typename Test>
std::size_t countPaired(const std::vector<Index>& triangles, const Test& arePair) {
  std::size_t count = 0;
  for (auto later = triangles.begin(); later != triangles.end(); ++later) {
    count += std::any_of(triangles.begin(), later, [&](Index earlier) { return arePair(*later, earlier); }) ? 1 : 0;
  }
  return count;
}

struct Segment {
  Point from;
  Point to;
  Index triangle;

  long double length() const { return lengthOf(arrow(from, to)); }
  long double along(const Point& point) const { return product(arrow(from, point), arrow(from, to)) / length(); }
  long double aside(const Point& point) const {
    return lengthOf(normalOf(arrow(from, point), arrow(from, to))) / length();
  }
};

/// Whether `own` starts within `host` and follows it, as far as both go.
bool branches(const Segment& own, const Segment& host, const Limits& limits) {
  const long double start = host.along(own.from);
  if (own.triangle == host.triangle || start <= limits.large || start >= host.length() - limits.large ||
      host.aside(own.from) > limits.small) {
    return false;
  }
  const long double end = host.along(own.to);
  const Point& passed = end < 0 ? host.from : host.to;
  const long double gap = end < 0 || end > host.length() ? own.aside(passed) : host.aside(own.to);
  return std::abs(end - start) > limits.large && gap <= limits.small;
}

class SpaceCounter {
 public:
  SpaceCounter(const Model& model, long double tolerance)
      : model_(model), tolerance_(tolerance), faces_(distinctFaces(model.triangles.corners)), solid_(faces_) {
    std::erase_if(solid_, [&](Index triangle) { return hasNoArea(inSpace(triangle)); });
    for (const std::string& name : model.textures) {
      std::vector<std::string>& parts = images_.emplace_back(1);
      for (const char byte : name) {
        if (byte == '/' || byte == '\\') {
          parts.emplace_back();
        } else {
          parts.back() += byte;
        }
      }
      std::erase(parts, ".");
      parts.emplace_back();
    }
  }

  CountRange crossings() const {
    return countBothWays([&](const Limits& limits) {
      return countPaired(solid_, [&](Index a, Index b) {
        return !areApart(inSpace(a), inSpace(b), 0) && penetrate(inSpace(a), inSpace(b), limits.large * tolerance_);
      });
    });
  }

  CountRange fights(bool sameTexture) const {
    return countBothWays([&](const Limits& limits) {
      return countPaired(solid_, [&](Index a, Index b) {
        const bool isOneImage = imageOf(a) == imageOf(b);
        if ((isOneImage && (!sameTexture || imageOf(a).empty())) || areApart(inSpace(a), inSpace(b), 2 * tolerance_)) {
          return false;
        }
        return (liesOn(inSpace(a), inSpace(b), scaled(limits, tolerance_)) ||
                liesOn(inSpace(b), inSpace(a), scaled(limits, tolerance_))) &&
               (!isOneImage || showOtherTexels(model_, a, b, limits));
      });
    });
  }

  CountRange junctions() const {
    const std::vector<Segment> open = openEdgesByPlace();
    return countBothWays([&](const Limits& limits) {
      std::set<Point> places;
      for (const Segment& edge : open) {
        for (const Segment& own : {edge, Segment{edge.to, edge.from, edge.triangle}}) {
          const auto isHost = [&](const Segment& host) { return branches(own, host, scaled(limits, tolerance_)); };
          if (std::ranges::any_of(open, isHost)) {
            places.insert(own.from);
          }
        }
      }
      return places.size();
    });
  }

  CountRange pinches() const {
    std::size_t count = 0;
    for (std::int32_t point = 0; point < std::ssize(model_.points); ++point) {
      std::vector<Corners> left;
      for (const Index face : faces_) {
        if (std::ranges::count(model_.triangles.corners[face], point) > 0) {
          left.push_back(model_.triangles.corners[face]);
        }
      }
      // Takes away the first triangle's fan, by the points at the far ends of its edges.
      std::set<std::int32_t> reached;
      const auto joinsFan = [&](const Corners& corners) {
        const auto isReached = [&](std::int32_t other) { return other != point && reached.contains(other); };
        const bool joins = reached.empty() || std::ranges::any_of(corners, isReached);
        if (joins) {
          reached.insert(corners.begin(), corners.end());
        }
        return joins;
      };
      while (std::erase_if(left, joinsFan) > 0) {
      }
      count += left.empty() ? 0 : 1;
    }
    return {count, count};
  }

  CountRange mirrored() const {
    return countBothWays([&](const Limits& limits) {
      std::size_t count = 0;
      for (Index triangle = 0; triangle < model_.triangles.size(); ++triangle) {
        const bool shows = takesTexels(triangle, limits) && !hasNoArea(inSpace(triangle));
        count += shows && normalOf(onTexture(triangle))[2] < 0 ? 1 : 0;
      }
      return count;
    });
  }

  CountRange sharedTexels(double gutter, Textures& textures) const {
    return countBothWays([&](const Limits& limits) {
      std::map<std::int32_t, std::vector<Index>> byTexture;
      for (const Index triangle : solid_) {
        if (takesTexels(triangle, limits)) {
          byTexture[model_.triangles.texture[triangle]].push_back(triangle);
        }
      }
      std::size_t count = 0;
      for (const auto& [texture, triangles] : byTexture) {
        std::vector<Outline> outlines{uvOutlineOf({0, 0, 1, 0, 0, 1})};
        std::ranges::transform(triangles, std::back_inserter(outlines), [&](Index one) { return onTexture(one); });
        const long double tolerance = 1e-5L * longestSideAround(outlines);
        const std::string& name = model_.textures[texture];
        const Image image = isAbsoluteName(name) ? Image{} : textures.find(name).image;
        const std::set<Index> crowded = gutter > 0 && image.width > 0
                                            ? nearEarlierIslands(model_, triangles, image, gutter, tolerance, limits)
                                            : std::set<Index>{};
        count += countPaired(triangles, [&](Index a, Index b) {
          return crowded.contains(a) ||
                 (!areApart(onTexture(a), onTexture(b), 0) &&
                  overlapSeenAlong({0, 0, 1}, onTexture(a), onTexture(b), limits.large * tolerance));
        });
      }
      return count;
    });
  }

 private:
  Outline inSpace(Index triangle) const { return outlineOf(model_, model_.triangles.corners[triangle]); }
  Outline onTexture(Index triangle) const { return uvOutlineOf(model_.triangles.uvs[triangle]); }

  /// The folders and the name of the triangle's texture. None if it has no texture.
  const std::vector<std::string>& imageOf(Index triangle) const {
    return images_[model_.triangles.texture[triangle] + 1];
  }

  bool takesTexels(Index triangle, const Limits& limits) const {
    const Outline outline = onTexture(triangle);
    return !imageOf(triangle).empty() && !hasNoArea(outline) && heightOf(outline) > limits.large * 1e-5L;
  }

  std::vector<Segment> openEdgesByPlace() const {
    Column<Corners> faces = model_.triangles.corners;
    for (Corners& corners : faces) {
      for (std::int32_t& point : corners) {
        point =
            static_cast<std::int32_t>(std::ranges::find(model_.points, model_.points[point]) - model_.points.begin());
      }
    }
    std::map<std::pair<std::int32_t, std::int32_t>, std::vector<Index>> users;
    for (const Index face : distinctFaces(faces)) {
      for (std::size_t corner = 0; corner < 3; ++corner) {
        users[std::minmax(faces[face][corner], faces[face][(corner + 1) % 3])].push_back(face);
      }
    }
    std::vector<Segment> open;
    for (const auto& [edge, triangles] : users) {
      if (triangles.size() == 1) {
        open.push_back({model_.points[edge.first], model_.points[edge.second], triangles[0]});
      }
    }
    return open;
  }

  const Model& model_;
  long double tolerance_;
  std::vector<Index> faces_;
  /// Those of the faces that have an area.
  std::vector<Index> solid_;
  /// The first is for no texture.
  std::vector<std::vector<std::string>> images_ = std::vector<std::vector<std::string>>(1);
};

}  // namespace

long double naiveTolerance(const Model& model) {
  std::vector<Outline> outlines;
  for (const Corners& corners : model.triangles.corners) {
    outlines.push_back(outlineOf(model, corners));
  }
  long double farthest = 0;
  for (const Outline& outline : outlines) {
    for (const auto& [x, y, z] : outline) {
      farthest = std::max<long double>({farthest, std::abs(x), std::abs(y), std::abs(z)});
    }
  }
  return std::max(longestSideAround(outlines) / 100'000, farthest / 2'000'000);
}

std::map<std::string_view, CountRange> countInSpaceNaively(const Model& model, long double tolerance,
                                                           const Settings& settings, Textures& textures) {
  const bool sameTexture = settings.option(findRule("z-fighting").value(), "sameTexture") != 0;
  const double gutter = settings.option(findRule("uv-overlap").value(), "gutter").value_or(0);
  const SpaceCounter counter(model, tolerance);
  return {{"self-intersection", counter.crossings()}, {"z-fighting", counter.fights(sameTexture)},
          {"t-junction", counter.junctions()},        {"non-manifold-point", counter.pinches()},
          {"uv-flipped", counter.mirrored()},         {"uv-overlap", counter.sharedTexels(gutter, textures)}};
}

}  // namespace neurosis::harness
