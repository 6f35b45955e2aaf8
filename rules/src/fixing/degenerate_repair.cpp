#include "fixing/degenerate_repair.hpp"

#include <fmt/format.h>

#include <algorithm>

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

void addTurn(const Document& document, Index triangle, const DegenerateRepair::Turn& turn, Fixes& fixes) {
  const Model& model = document.model;
  const Triangle neighbour = model.triangles[turn.neighbour];
  const std::size_t start = turn.corner;
  const std::size_t end = (start + 1) % 3;
  const Point& from = model.points[neighbour.corners[start]];
  const Vector edge = between(from, model.points[neighbour.corners[end]]);
  const double share = dot(between(from, model.points[turn.middle]), edge) / dot(edge, edge);
  const auto written = [&](std::size_t field) {
    return std::string(document.fieldSpan(Section::Triangles, turn.neighbour, field).in(document.text));
  };

  // Each half is the neighbour with one end of the long edge moved to the middle point. Later edits win.
  std::vector<FieldEdit>& edits = fixes.fieldEdits[Section::Triangles];
  for (std::size_t field = field::texture; field < triangleFields.size(); ++field) {
    edits.push_back({triangle, field, written(field)});
  }
  for (const auto& [half, corner] : {std::pair(triangle, start), std::pair(turn.neighbour, end)}) {
    edits.push_back({half, field::firstCorner + corner, std::to_string(turn.middle)});
    for (std::size_t axis = 0; axis < 2; ++axis) {
      const double atStart = neighbour.uvs[2 * start + axis];
      const double atEnd = neighbour.uvs[2 * end + axis];
      if (atStart != atEnd) {
        edits.push_back(
            {half, field::firstUv + 2 * corner + axis, fmt::format("{:.6f}", std::lerp(atStart, atEnd, share))});
      }
    }
  }
}

}  // namespace

void DegenerateRepair::addTo(const Document& document, Fixes& fixes) const {
  if (turn) {
    addTurn(document, triangle, *turn, fixes);
    return;
  }
  fixes.removals[Section::Triangles].push_back(triangle);
  if (merge) {
    fixes.merges[Section::Points].push_back(*merge);
  }
}

std::optional<DegenerateRepair> DegenerateRepairs::plan(Index triangle) {
  const Corners& corners = model_.triangles.corners[triangle];
  if (repeatsPoint(corners)) {
    return DegenerateRepair{triangle};
  }
  const std::size_t apex = apexOf(model_, corners);
  Corners places;
  std::ranges::transform(corners, places.begin(),
                         [&](std::int32_t point) { return static_cast<std::int32_t>(mesh_.places()[point]); });
  if (!sealsSeam(mesh_.adjacency(), triangle, corners, apex) &&
      (repeatsPoint(places) || !sealsSeam(mesh_.adjacencyByPlace(), triangle, places, apex))) {
    return DegenerateRepair{triangle};
  }
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    if (const std::size_t next = (corner + 1) % 3; places[corner] == places[next]) {
      const auto [original, copy] = std::minmax(corners[corner], corners[next]);
      return DegenerateRepair{triangle, {}, Repeat{static_cast<Index>(copy), static_cast<Index>(original)}};
    }
  }
  const std::optional<DegenerateRepair::Turn> turn = planTurn(triangle, apex);
  return turn ? std::optional(DegenerateRepair{triangle, turn}) : std::nullopt;
}

std::optional<DegenerateRepair::Turn> DegenerateRepairs::planTurn(Index triangle, std::size_t apex) {
  const Adjacency& edges = mesh_.adjacency();
  const std::optional<Index> neighbour = edges.across(triangle, (apex + 1) % 3);
  if (!neighbour || unsplittable().contains(*neighbour)) {
    return std::nullopt;
  }
  const Corners& own = model_.triangles.corners[triangle];
  const Corners& other = model_.triangles.corners[*neighbour];
  const auto isOffEdge = [&](std::int32_t point) {
    return point != own[(apex + 1) % 3] && point != own[(apex + 2) % 3];
  };
  const auto far = static_cast<std::size_t>(std::ranges::find_if(other, isOffEdge) - other.begin());
  const std::int32_t middle = own[apex];
  const auto fits = [&](std::int32_t from, std::int32_t to) {
    return !shapeOf(model_.points[from], model_.points[to], model_.points[other[far]]).isDegenerate() &&
           facesAsNeighbour(edges, triangle, from, to);
  };
  if (!fits(other[(far + 1) % 3], middle) || !fits(middle, other[(far + 2) % 3]) ||
      !edges.sidesOf(static_cast<Index>(middle), static_cast<Index>(other[far])).empty()) {
    return std::nullopt;
  }
  unsplittable().add(*neighbour);
  return DegenerateRepair::Turn{*neighbour, (far + 1) % 3, middle};
}

/// Those without area, those whose copy would stay whole, flipped ones, and those that another repair splits.
Selection& DegenerateRepairs::unsplittable() {
  if (!unsplittable_) {
    unsplittable_ = mesh_.degenerateTriangles();
    for (const Repeat& repeat : mesh_.duplicateTriangles()) {
      unsplittable_->add(repeat.original);
    }
    for (const Flip& flip : mesh_.flippedTriangles()) {
      unsplittable_->add(flip.triangle);
    }
  }
  return *unsplittable_;
}

}  // namespace neurosis
