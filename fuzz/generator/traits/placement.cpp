#include <algorithm>
#include <cmath>
#include <limits>

#include "generator/traits/traits.hpp"
#include "generator/values.hpp"

namespace neurosis::generator {
namespace {

/// Sets each coordinate to `move(value, point, axis)`, or as near as a float comes.
template <typename Move>
void moveCoordinates(Model& model, const Move& move) {
  constexpr double largest = std::numeric_limits<float>::max();
  for (std::size_t point = 0; point < model.points.size(); ++point) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      float& value = model.points[point][axis];
      value = static_cast<float>(std::clamp<double>(move(double{value}, point, axis), -largest, largest));
    }
  }
}

void scaleEvenly(Model& model, Choices& choices) {
  const double factor = choices.magnitude(1e-7, 1e7);
  moveCoordinates(model, [&](double value, auto /*point*/, auto /*axis*/) { return value * factor; });
}

void scaleOneAxis(Model& model, Choices& choices) {
  const std::size_t chosen = choices.below(3);
  const double factor = choices.oneIn(3) ? 0 : choices.magnitude(1e-8, 1e6);
  moveCoordinates(model,
                  [&](double value, auto /*point*/, auto axis) { return axis == chosen ? value * factor : value; });
}

void moveAway(Model& model, Choices& choices) {
  const std::size_t chosen = choices.below(4);
  const double distance = probingReal(choices);
  moveCoordinates(model, [&](double value, auto /*point*/, auto axis) {
    return axis == chosen || chosen == 3 ? value + distance : value;
  });
}

void addOutlier(Model& model, Choices& choices) {
  const std::size_t outlier = model.triangles.corners[choices.position(model.triangles.size())][0];
  const double shrink = choices.oneIn(2) ? 1 : choices.magnitude(1e-7, 1);
  const double distance = choices.magnitude(100, 1e9);
  const double place = choices.oneIn(2) ? distance : -distance;
  moveCoordinates(model,
                  [&](double value, auto point, auto /*axis*/) { return point == outlier ? place : value * shrink; });
}

void splitIntoClusters(Model& model, Choices& choices) {
  const std::size_t size = model.points.size() / choices.between(2, 9) + 1;
  const double gap = choices.magnitude(10, 1e6);
  const double shrink = choices.magnitude(1e-6, 1);
  moveCoordinates(model, [&](double value, auto point, auto /*axis*/) {
    const std::size_t cluster = point / size;
    return value * shrink + gap * static_cast<double>(cluster);
  });
}

/// A tree that splits in the middle gets one level for each triangle.
void spaceGeometrically(Model& model, Choices& choices) {
  const auto steps = static_cast<double>(model.points.size());
  const double largest = choices.pick(std::array{1e3, 1e30, 1e6});
  const double ratio = std::max(0.4, std::pow(1e-30 / largest, 1 / steps));
  moveCoordinates(model, [&](double /*value*/, auto point, auto axis) {
    return largest * std::pow(ratio, static_cast<double>(point)) * (axis == point % 3 ? 1 : 0.9);
  });
}

/// Points on the borders of cells, which spatial hashes also send to few buckets.
void snapToLattice(Model& model, Choices& choices) {
  const double step = std::ldexp(1, choices.between(-4, 16));
  const double coarseness = choices.magnitude(1, 16);
  moveCoordinates(model,
                  [&](double value, auto /*point*/, auto /*axis*/) { return std::round(value / coarseness) * step; });
}

void jitterPoints(Model& model, Choices& choices) {
  const double reach = choices.magnitude(1e-7, 1e-2);
  const double kept = choices.oneIn(2) ? 1 : 0;
  moveCoordinates(
      model, [&](double value, auto /*point*/, auto /*axis*/) { return value * kept + reach * choices.fraction(); });
}

/// Every triangle then spans the model, and lands in every cell of a grid or tree.
void scatterPoints(Model& model, Choices& choices) {
  const double side = choices.magnitude(1, 1e4);
  const bool onCorners = choices.oneIn(3);
  moveCoordinates(model, [&](double /*value*/, auto /*point*/, auto /*axis*/) {
    return side * ((onCorners ? std::round(choices.fraction()) : choices.fraction()) - 0.5);
  });
}

void probeCoordinates(Model& model, Choices& choices) {
  const double bound = choices.magnitude(10, 1e12);
  const std::size_t rarity = choices.between(1, 6);
  moveCoordinates(model, [&](double value, auto /*point*/, auto /*axis*/) {
    return choices.oneIn(rarity) ? std::fmod(probingReal(choices), bound) : value;
  });
}

/// No plane parts them by their centres, or by the centres of their bounds.
void shareOneCentre(Model& model, Choices& choices) {
  model.points.resize(0);
  const float growth = choices.oneIn(2) ? 0.125F : 0.0F;
  for (std::size_t index = 0; index < model.triangles.size(); ++index) {
    const float size = 1 + growth * static_cast<float>(index);
    const auto tilt = static_cast<float>(index % 1000) / 8;
    const auto first = static_cast<std::int32_t>(model.points.size());
    model.points.push_back({size, -size, 0});
    model.points.push_back({0, size, tilt});
    model.points.push_back({-size, 0, -tilt});
    model.triangles.corners[index] = {first, first + 1, first + 2};
  }
}

void addGround(Model& model, Choices& choices) {
  const auto reach = static_cast<float>(choices.magnitude(100, 1e6));
  const auto first = static_cast<std::int32_t>(model.points.size());
  model.points.push_back({-reach, 0, -reach});
  model.points.push_back({0, 0, reach});
  model.points.push_back({reach, 0, -reach});
  Triangle ground = model.triangles[0];
  ground.corners = {first, first + 1, first + 2};
  model.triangles.add(ground);
}

void collapseSomeEdges(Model& model, Choices& choices) {
  const std::size_t rarity = choices.between(1, 8);
  const float gap = choices.oneIn(2) ? 0 : static_cast<float>(choices.magnitude(1e-7, 1e-2));
  for (std::size_t index = 0; index < model.triangles.size(); index += rarity) {
    const Corners& corners = model.triangles.corners[index];
    model.points[corners[1]] = model.points[corners[0]];
    model.points[corners[1]][index % 3] += gap;
  }
}

constexpr auto allPlacementTraits = std::to_array<Trait>({
    {"one point far from the rest", addOutlier},
    {"triangles that span the model", scatterPoints},
    {"triangles with one centre", shareOneCentre},
    {"scaled", scaleEvenly},
    {"points ever closer together", spaceGeometrically},
    {"flattened or stretched", scaleOneAxis},
    {"coordinates of all sizes", probeCoordinates},
    {"moved from the origin", moveAway},
    {"points a hair apart", jitterPoints},
    {"points on a lattice", snapToLattice},
    {"in clusters far apart", splitIntoClusters},
    {"on one huge triangle", addGround},
    {"edges collapsed", collapseSomeEdges},
});

}  // namespace

std::span<const Trait> placementTraits() {
  return allPlacementTraits;
}

}  // namespace neurosis::generator
