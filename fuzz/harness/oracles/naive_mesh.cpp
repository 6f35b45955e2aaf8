#include "harness/oracles/naive_mesh.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <set>

#include "harness/oracles/naive_geometry.hpp"
#include "harness/oracles/naive_space.hpp"

namespace neurosis::harness {
namespace {

/// A triangle that the edge rules look at.
struct Face {
  Corners corners;
  bool isFlat = false;
  bool isPaired = false;
  /// The faces of its patch across its edges, and whether each is wound against it.
  std::vector<std::pair<std::size_t, bool>> neighbours{};
};

bool lists(const std::vector<Face>& faces, const Corners& corners) {
  return std::ranges::any_of(faces, [&](const Face& face) { return isSameFace(face.corners, corners); });
}

class NaiveCounter {
 public:
  explicit NaiveCounter(const Model& model) : model_(model) {
    countRecords();
    collectFaces();
    countEdges();
    std::vector<std::optional<bool>> sides(faces_.size());
    for (std::size_t first = 0; first < faces_.size(); ++first) {
      if (!sides[first]) {
        countPatch(first, sides);
      }
    }
  }

  std::map<std::string_view, CountRange> counts{
      {"degenerate-triangle", {}}, {"duplicate-triangle", {}}, {"duplicate-point", {}},  {"unused-point", {}},
      {"unused-texture", {}},      {"non-manifold-edge", {}},  {"flipped-triangle", {}}, {"hole", {}},
      {"inside-out", {}}};

 private:
  void add(std::string_view rule, std::size_t count) {
    counts.at(rule).least += count;
    counts.at(rule).most += count;
  }

  void addIf(std::string_view rule, bool isFound) { add(rule, isFound ? 1 : 0); }

  void countRecords() {
    const Triangles& triangles = model_.triangles;
    for (std::int32_t point = 0; point < std::ssize(model_.points); ++point) {
      const auto uses = [&](const Corners& corners) { return std::ranges::count(corners, point) > 0; };
      addIf("unused-point", !triangles.empty() && std::ranges::none_of(triangles.corners, uses));
      addIf("duplicate-point", std::ranges::find(model_.points, model_.points[point]) < model_.points.begin() + point);
    }
    for (std::int32_t texture = 0; texture < std::ssize(model_.textures); ++texture) {
      addIf("unused-texture", !triangles.empty() && std::ranges::count(triangles.texture, texture) == 0);
    }
  }

  void collectFaces() {
    for (const Corners& corners : model_.triangles.corners) {
      const bool isFlat = hasNoArea(outlineOf(model_, corners));
      addIf("degenerate-triangle", isFlat);
      if (!hasThreePoints(corners)) {
        continue;
      }
      if (lists(faces_, corners)) {
        add("duplicate-triangle", 1);
      } else {
        faces_.push_back({corners, isFlat});
      }
    }
    for (Face& face : faces_) {
      face.isPaired = lists(faces_, {face.corners[2], face.corners[1], face.corners[0]});
    }
  }

  void countEdges() {
    std::map<std::pair<std::int32_t, std::int32_t>, std::vector<std::size_t>> users;
    for (std::size_t face = 0; face < faces_.size(); ++face) {
      const Corners& corners = faces_[face].corners;
      for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        users[std::minmax(corners[corner], corners[(corner + 1) % corners.size()])].push_back(face);
      }
    }
    // Points on one rim come to share a label.
    std::vector<std::int32_t> labels(model_.points.size());
    std::iota(labels.begin(), labels.end(), 0);
    std::vector<std::int32_t> onRims;
    for (const auto& [edge, faces] : users) {
      const auto [from, to] = edge;
      const auto single = std::ranges::count_if(faces, [&](std::size_t face) { return !faces_[face].isPaired; });
      addIf("non-manifold-edge", single > 2);
      Face& first = faces_[faces.front()];
      Face& last = faces_[faces.back()];
      if (faces.size() == 1) {
        std::ranges::replace(labels, std::int32_t{labels[from]}, std::int32_t{labels[to]});
        onRims.push_back(from);
      } else if (faces.size() == 2 && single == 2 && !first.isFlat && !last.isFlat) {
        const bool isAgainst = runsAlong(first.corners, from, to) == runsAlong(last.corners, from, to);
        first.neighbours.emplace_back(faces.back(), isAgainst);
        last.neighbours.emplace_back(faces.front(), isAgainst);
      }
    }
    std::set<std::int32_t> holes;
    for (const std::int32_t point : onRims) {
      holes.insert(labels[point]);
    }
    add("hole", holes.size());
  }

  void countPatch(std::size_t first, std::vector<std::optional<bool>>& sides) {
    std::vector<std::size_t> patch{first};
    sides[first] = false;
    bool isTwisted = false;
    bool isClosed = true;
    std::size_t against = 0;
    for (std::size_t next = 0; next < patch.size(); ++next) {
      const Face& face = faces_[patch[next]];
      const bool side = *sides[patch[next]];
      against += side ? 1 : 0;
      isClosed = isClosed && face.neighbours.size() == 3;
      for (const auto& [neighbour, isAgainst] : face.neighbours) {
        if (!sides[neighbour]) {
          sides[neighbour] = side != isAgainst;
          patch.push_back(neighbour);
        }
        isTwisted = isTwisted || sides[neighbour] != (side != isAgainst);
      }
    }
    add("flipped-triangle", isTwisted ? 1 : std::min(against, patch.size() - against));
    if (isClosed && !isTwisted && against == 0) {
      countVolume(patch);
    }
  }

  /// A cavity lies within the box around the other faces, or nearly so.
  bool mayBeCavity(const std::vector<std::size_t>& patch) const {
    const long double margin = 2 * naiveTolerance(model_);
    for (std::size_t side = 0; side < 6; ++side) {
      // How far the other faces reach towards that side of the box, and how far the patch does.
      std::array<long double, 2> reach{-1e40L, -1e40L};
      for (std::size_t face = 0; face < faces_.size(); ++face) {
        long double& farthest = reach[static_cast<std::size_t>(std::ranges::count(patch, face))];
        for (const Point& point : outlineOf(model_, faces_[face].corners)) {
          farthest = std::max<long double>(farthest, side < 3 ? point[side] : -point[side - 3]);
        }
      }
      if (reach[1] > reach[0] + margin) {
        return false;
      }
    }
    return true;
  }

  void countVolume(const std::vector<std::size_t>& patch) {
    const Point& origin = model_.points[faces_[patch[0]].corners[0]];
    long double volume = 0;
    long double reach = 0;
    for (const std::size_t face : patch) {
      std::array<Place, 3> to{};
      for (std::size_t corner = 0; corner < to.size(); ++corner) {
        to[corner] = arrow(origin, model_.points[faces_[face].corners[corner]]);
        reach = std::max(reach, lengthOf(to[corner]));
      }
      volume += product(normalOf(to[1], to[2]), to[0]);
    }
    const long double doubt = 1e-9L * reach * reach * reach;
    counts.at("inside-out").least += volume < -doubt && !mayBeCavity(patch) ? 1 : 0;
    counts.at("inside-out").most += volume < doubt ? 1 : 0;
  }

  const Model& model_;
  std::vector<Face> faces_;
};

}  // namespace

std::map<std::string_view, CountRange> countNaively(const Model& model) {
  return NaiveCounter(model).counts;
}

}  // namespace neurosis::harness
