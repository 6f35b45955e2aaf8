#include "fixing/degenerate_repair.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "check.hpp"
#include "neurosis/geometry.hpp"

namespace neurosis {
namespace {

/// The corner that faces the longest edge.
std::size_t apexOf(const Model& model, const Corners& corners) {
  return std::ranges::max({std::size_t{0}, std::size_t{1}, std::size_t{2}}, {}, [&](std::size_t corner) {
    const Vector edge = between(model.points[corners[(corner + 1) % 3]], model.points[corners[(corner + 2) % 3]]);
    return dot(edge, edge);
  });
}

/// Whether removing the triangle would open the surface, or leave a crack along its long edge. At a rim it only moves
/// the rim. `corners` are its points as `edges` numbers them.
bool sealsSeam(const Adjacency& edges, Index triangle, const Corners& corners, std::size_t apex) {
  std::array<bool, 3> opens{};
  bool isAtRim = false;
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    const auto from = static_cast<Index>(corners[(corner + 1) % 3]);
    const auto to = static_cast<Index>(corners[(corner + 2) % 3]);
    const std::span<const Side> sides = edges.sidesOf(from, to);
    // An edge of more keeps two, even if the triangle has a back that goes with it.
    constexpr std::size_t mostThatCanOpen = 3;
    if (sides.size() > mostThatCanOpen) {
      continue;
    }
    // A duplicate has no sides.
    if (std::ranges::find(sides, triangle, &Side::triangle) == sides.end()) {
      return false;
    }
    const auto isOther = [&](Side side) {
      return edges.thirdPoint({from, to}, side) != static_cast<Index>(corners[corner]);
    };
    opens[corner] = std::ranges::count_if(sides, isOther) == 1;
    isAtRim = isAtRim || sides.size() == 1;
  }
  const auto opened = std::ranges::count(opens, true);
  return opened > 0 && (!isAtRim || (opens[apex] && opened > 1));
}

/// Whether a triangle that runs from one point to the other would face as its only neighbour there does.
bool facesAsNeighbour(const Adjacency& edges, Index triangle, std::int32_t from, std::int32_t to) {
  const std::span<const Side> sides = edges.sidesOf(static_cast<Index>(from), static_cast<Index>(to));
  return sides.size() != 2 || sides[sides[0].triangle() == triangle ? 1 : 0].isBackward() != (from > to);
}

/// One texture coordinate of the split triangle, at a point on its edge.
double uvOnEdge(const Model& model, const DegenerateRepair::Split& split, std::int32_t point, std::size_t axis) {
  const Triangle neighbour = model.triangles[split.neighbour];
  const std::size_t end = (split.corner + 1) % 3;
  const Point& from = model.points[neighbour.corners[split.corner]];
  const Vector edge = between(from, model.points[neighbour.corners[end]]);
  const double share = dot(between(from, model.points[point]), edge) / dot(edge, edge);
  return std::lerp(double{neighbour.uvs[2 * split.corner + axis]}, double{neighbour.uvs[2 * end + axis]}, share);
}

void addSplit(const Document& document, std::span<const Index> triangles, const DegenerateRepair::Split& split,
              Fixes& fixes) {
  const Model& model = document.model;
  const Triangle neighbour = model.triangles[split.neighbour];
  const std::size_t start = split.corner;
  const std::size_t end = (start + 1) % 3;
  std::vector<FieldEdit>& edits = fixes.fieldEdits[Section::Triangles];
  const auto moveCorner = [&](Index part, std::size_t corner, std::int32_t point) {
    edits.push_back({part, field::firstCorner + corner, std::to_string(point)});
    for (std::size_t axis = 0; axis < 2; ++axis) {
      if (neighbour.uvs[2 * start + axis] != neighbour.uvs[2 * end + axis]) {
        edits.push_back(
            {part, field::firstUv + 2 * corner + axis, fmt::format("{:.6f}", uvOnEdge(model, split, point, axis))});
      }
    }
  };
  // Each part is a copy of the neighbour, with the ends of the edge moved. Later edits of a field win.
  for (const Index triangle : triangles) {
    for (std::size_t field = field::texture; field < triangleFields.size(); ++field) {
      const Span written = document.fieldSpan(Section::Triangles, split.neighbour, field);
      edits.push_back({triangle, field, std::string(written.in(document.text))});
    }
  }
  for (std::size_t at = 0; at < triangles.size(); ++at) {
    moveCorner(at == 0 ? split.neighbour : triangles[at - 1], end, split.middles[at]);
    moveCorner(triangles[at], start, split.middles[at]);
  }
}

/// A stretch of a seam between two points, and the triangle without area that has it as an edge.
struct SeamStretch {
  Index triangle;
  std::int32_t from;
  std::int32_t to;
};

class DegeneratePlanner {
 public:
  DegeneratePlanner(const Model& model, MeshAnalysis& mesh, const Settings& settings)
      : settings_(settings),
        model_(model),
        mesh_(mesh),
        degenerate_(mesh_.degenerateTriangles()),
        taken_(model_.triangles.size()) {
    // A copy would stay whole, and the parts of a flipped triangle would be new findings.
    for (const Repeat& repeat : mesh_.duplicateTriangles()) {
      taken_.add(repeat.original);
    }
    for (const Flip& flip : mesh_.flippedTriangles()) {
      taken_.add(flip.triangle);
    }
  }

  /// Nothing for one that is mended with another, or not at all.
  std::optional<DegenerateRepair> plan(Index triangle) {
    const Corners& corners = model_.triangles.corners[triangle];
    if (!seals(triangle)) {
      return DegenerateRepair{hasOpenLongEdge(triangle) ? rimBehind(triangle) : std::vector{triangle}};
    }
    const Corners places = placesOfCorners(triangle);
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
      if (const std::size_t next = (corner + 1) % 3; places[corner] == places[next]) {
        const auto [original, copy] = std::minmax(corners[corner], corners[next]);
        return DegenerateRepair{{triangle}, {}, Repeat{static_cast<Index>(copy), static_cast<Index>(original)}};
      }
    }
    const std::optional<Index> neighbour = mesh_.adjacency().across(triangle, (apex(triangle) + 1) % 3);
    if (!neighbour || degenerate_.contains(*neighbour) || taken_.contains(*neighbour)) {
      return std::nullopt;
    }
    std::optional<DegenerateRepair> repair = planSplit(triangle, *neighbour, true);
    repair = repair ? std::move(repair) : planSplit(triangle, *neighbour, false);
    if (repair) {
      taken_.add(*neighbour);
    }
    return repair;
  }

 private:
  std::size_t apex(Index triangle) const { return apexOf(model_, model_.triangles.corners[triangle]); }
  std::int32_t middleOf(Index triangle) const { return model_.triangles.corners[triangle][apex(triangle)]; }

  Corners placesOfCorners(Index triangle) {
    Corners places;
    std::ranges::transform(model_.triangles.corners[triangle], places.begin(),
                           [&](std::int32_t point) { return static_cast<std::int32_t>(mesh_.places()[point]); });
    return places;
  }

  /// `hole` goes by the points' numbers, and `t-junction` by their places.
  bool seals(Index triangle) {
    const Corners& corners = model_.triangles.corners[triangle];
    if (repeatsPoint(corners)) {
      return false;
    }
    const Corners places = placesOfCorners(triangle);
    return sealsSeam(mesh_.adjacency(), triangle, corners, apex(triangle)) ||
           (!repeatsPoint(places) && sealsSeam(mesh_.adjacencyByPlace(), triangle, places, apex(triangle)));
  }

  /// How many triangles meet at the long edge, by place.
  std::size_t usesOfLongEdge(Index triangle) {
    const Corners places = placesOfCorners(triangle);
    const std::size_t corner = apex(triangle);
    return mesh_.adjacencyByPlace()
        .sidesOf(static_cast<Index>(places[(corner + 1) % 3]), static_cast<Index>(places[(corner + 2) % 3]))
        .size();
  }

  bool hasOpenLongEdge(Index triangle) {
    return !repeatsPoint(model_.triangles.corners[triangle]) && !repeatsPoint(placesOfCorners(triangle)) &&
           usesOfLongEdge(triangle) == 1;
  }

  /// The triangle without area whose long edge is this short one, if it seals the seam further on.
  std::optional<Index> nextInSeam(const SeamStretch& stretch) {
    const std::span<const Side> sides =
        mesh_.adjacency().sidesOf(static_cast<Index>(stretch.from), static_cast<Index>(stretch.to));
    const auto own = std::ranges::find(sides, stretch.triangle, &Side::triangle);
    if (sides.size() != 2 || own == sides.end()) {
      return std::nullopt;
    }
    const Index next = sides[own == sides.begin() ? 1 : 0].triangle();
    const bool continues = degenerate_.contains(next) && middleOf(next) != stretch.from &&
                           middleOf(next) != stretch.to && !repeatsPoint(placesOfCorners(next)) &&
                           usesOfLongEdge(next) == 2 && seals(next);
    return continues ? std::optional(next) : std::nullopt;
  }

  /// The triangle, and those that would be at the rim once it is gone.
  std::vector<Index> rimBehind(Index triangle) {
    std::vector<Index> found{triangle};
    for (std::size_t at = 0; at < found.size(); ++at) {
      const Index outer = found[at];
      for (const std::int32_t end : model_.triangles.corners[outer]) {
        if (const auto next = end == middleOf(outer) ? std::nullopt : nextInSeam({outer, middleOf(outer), end})) {
          found.push_back(*next);
        }
      }
    }
    return found;
  }

  /// The parts of a tiled triangle are each out of range. Such a fix would be held back, so it is not offered.
  bool addsUvFindings(std::span<const Index> triangles, const DegenerateRepair::Split& split) const {
    const std::size_t rule = findRule("uv-range").value();
    const float min = asFloat(*settings_.option(rule, "min"));
    const float max = asFloat(*settings_.option(rule, "max"));
    const auto isOutside = [&](const Triangle& triangle) {
      return triangle.texture != noTexture &&
             std::ranges::any_of(triangle.uvs, [&](float value) { return value < min || value > max; });
    };
    const Triangle neighbour = model_.triangles[split.neighbour];
    if (!isOutside(neighbour)) {
      return false;
    }
    std::ptrdiff_t added =
        -std::ranges::count_if(triangles, [&](Index one) { return isOutside(model_.triangles[one]); });
    const std::size_t end = (split.corner + 1) % 3;
    Triangle rest = neighbour;
    for (const std::int32_t middle : split.middles) {
      Triangle part = rest;
      for (std::size_t axis = 0; axis < 2; ++axis) {
        part.uvs[2 * end + axis] = rest.uvs[2 * split.corner + axis] = asFloat(uvOnEdge(model_, split, middle, axis));
      }
      added += isOutside(part) ? 1 : 0;
    }
    return added + (isOutside(rest) ? 1 : 0) > 1;
  }

  std::optional<DegenerateRepair> planSplit(Index triangle, Index neighbour, bool takesWholeSeam) {
    const Adjacency& edges = mesh_.adjacency();
    const Corners& own = model_.triangles.corners[triangle];
    const Corners& other = model_.triangles.corners[neighbour];
    const auto isOffEdge = [&](std::int32_t point) {
      return point == middleOf(triangle) || std::ranges::find(own, point) == own.end();
    };
    const auto far = static_cast<std::size_t>(std::ranges::find_if(other, isOffEdge) - other.begin());
    const std::int32_t end = other[(far + 2) % 3];
    std::vector<Index> triangles;
    DegenerateRepair::Split split{neighbour, (far + 1) % 3, {}};

    // The stretches that are still to walk, the nearest last.
    std::vector<SeamStretch> ahead;
    const auto divide = [&](Index by, std::int32_t from, std::int32_t to) {
      ahead.push_back({by, middleOf(by), to});
      ahead.push_back({by, from, middleOf(by)});
      triangles.push_back(by);
    };
    divide(triangle, other[split.corner], end);
    while (!ahead.empty()) {
      const SeamStretch stretch = ahead.back();
      ahead.pop_back();
      if (const std::optional<Index> next = takesWholeSeam ? nextInSeam(stretch) : std::nullopt) {
        divide(*next, stretch.from, stretch.to);
        continue;
      }
      if (shapeOf(model_.points[stretch.from], model_.points[stretch.to], model_.points[other[far]]).isDegenerate() ||
          !facesAsNeighbour(edges, stretch.triangle, stretch.from, stretch.to)) {
        return std::nullopt;
      }
      if (!ahead.empty()) {
        split.middles.push_back(stretch.to);
      }
    }
    const auto isJoinedAlready = [&](std::int32_t middle) {
      return !edges.sidesOf(static_cast<Index>(middle), static_cast<Index>(other[far])).empty();
    };
    if (std::ranges::any_of(split.middles, isJoinedAlready) || addsUvFindings(triangles, split)) {
      return std::nullopt;
    }
    return DegenerateRepair{std::move(triangles), std::move(split)};
  }

  const Settings& settings_;
  const Model& model_;
  MeshAnalysis& mesh_;
  const Selection& degenerate_;
  /// Triangles that must not be split.
  Selection taken_;
};

}  // namespace

void DegenerateRepair::addTo(const Document& document, Fixes& fixes) const {
  if (triangles.size() > 1 && !fixes.sharedRepairs.insert(triangles[0]).second) {
    return;
  }
  if (split) {
    addSplit(document, triangles, *split, fixes);
    return;
  }
  std::ranges::copy(triangles, std::back_inserter(fixes.removals[Section::Triangles]));
  if (merge) {
    fixes.merges[Section::Points].push_back(*merge);
  }
}

std::vector<DegenerateRepair> planDegenerateRepairs(const Model& model, MeshAnalysis& mesh, const Settings& settings) {
  std::vector<DegenerateRepair> repairs;
  if (mesh.degenerateTriangles().empty()) {
    return repairs;
  }
  DegeneratePlanner planner(model, mesh, settings);
  mesh.degenerateTriangles().forEach([&](Index triangle) {
    if (std::optional<DegenerateRepair> repair = planner.plan(triangle)) {
      repairs.push_back(std::move(*repair));
    }
  });
  return repairs;
}

}  // namespace neurosis
