#include "harness/oracles/same_look.hpp"

#include <algorithm>
#include <set>

#include "harness/oracles/promise.hpp"
#include "neurosis/geometry.hpp"
#include "neurosis/text.hpp"

namespace neurosis::harness {
namespace {

struct DrawnCorner {
  Point place;
  std::array<float, 2> uv;

  auto operator<=>(const DrawnCorner&) const = default;
};

/// What a triangle draws, whatever its records' numbers and its winding.
struct DrawnTriangle {
  std::string texture;
  std::int32_t mesh;
  std::array<DrawnCorner, 3> corners;

  auto operator<=>(const DrawnTriangle&) const = default;

  TriangleShape shape() const { return shapeOf(corners[0].place, corners[1].place, corners[2].place); }
  /// A point that splits an edge may lie a little off it.
  double slack() const { return 1e-4 * shape().longestEdgeSquared; }

  bool holds(const DrawnCorner& other) const {
    double area = 0;
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
      area += shapeOf(other.place, corners[corner].place, corners[(corner + 1) % 3].place).area();
    }
    const auto spans = [&](std::size_t axis) {
      const auto [least, most] = std::minmax({corners[0].uv[axis], corners[1].uv[axis], corners[2].uv[axis]});
      return other.uv[axis] >= least - 1e-5 && other.uv[axis] <= most + 1e-5;
    };
    return area <= shape().area() + slack() && spans(0) && spans(1);
  }

  bool holds(const DrawnTriangle& part) const {
    return part.texture == texture && part.mesh == mesh &&
           std::ranges::all_of(part.corners, [&](const DrawnCorner& corner) { return holds(corner); });
  }
};

std::set<DrawnTriangle> drawnBy(const Model& model) {
  std::set<DrawnTriangle> all;
  for (std::size_t index = 0; index < model.triangles.size(); ++index) {
    const Triangle triangle = model.triangles[index];
    DrawnTriangle drawn{
        triangle.texture == noTexture ? "" : asciiLower(model.textures[triangle.texture]), triangle.mesh, {}};
    std::ranges::replace(drawn.texture, '\\', '/');
    for (std::size_t corner = 0; corner < drawn.corners.size(); ++corner) {
      drawn.corners[corner] = {model.points[triangle.corners[corner]],
                               {triangle.uvs[2 * corner], triangle.uvs[2 * corner + 1]}};
    }
    std::ranges::sort(drawn.corners);
    all.insert(drawn);
  }
  return all;
}

}  // namespace

void requireSameLook(const Model& before, const Model& after, bool maySplit) {
  const std::set<DrawnTriangle> old = drawnBy(before);
  const std::set<DrawnTriangle> left = drawnBy(after);
  for (const DrawnTriangle& triangle : left) {
    const auto holdsIt = [&](const DrawnTriangle& whole) { return whole.holds(triangle); };
    require(old.contains(triangle) || (maySplit && std::ranges::any_of(old, holdsIt)),
            "fixing leaves each triangle its places, texture and UVs");
  }
  for (const DrawnTriangle& triangle : old) {
    if (left.contains(triangle) || triangle.shape().isDegenerate()) {
      continue;
    }
    double covered = 0;
    for (const DrawnTriangle& part : left) {
      covered += triangle.holds(part) ? part.shape().area() : 0;
    }
    require(maySplit && covered >= triangle.shape().area() - triangle.slack(), "fixing removes nothing that shows");
  }
}

}  // namespace neurosis::harness
