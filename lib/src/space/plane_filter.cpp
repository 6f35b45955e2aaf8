#include "space/plane_filter.hpp"

namespace neurosis {
namespace {

constexpr float endlessHeight = std::numeric_limits<float>::infinity();

/// How far rounding can move a height: 35 half units in the last place of the longest distance from the origin.
float doubtWithin(std::span<const LaneTriangle> moved) {
  Lanes reach{};
  for (const LaneTriangle& shape : moved) {
    reach = greaterOf(reach, greaterOf(shape.high(), -shape.low()));
  }
  const float longest = std::max({reach[0], reach[1], reach[2]});
  return longest < 1e37F ? 2.1e-6F * longest + std::numeric_limits<float>::min() : endlessHeight;
}

}  // namespace

inline LaneVectors PlaneFilter::normalsOf(const LaneTriangle& shape) {
  // In double, since floats would give a thin triangle a wrong normal.
  const auto exactly = [](Lanes point) { return Vector{point[0], point[1], point[2]}; };
  const Vector normal = normalized(cross(exactly(shape.b) - exactly(shape.a), exactly(shape.c) - exactly(shape.a)));
  const auto x = static_cast<float>(normal.x);
  const auto y = static_cast<float>(normal.y);
  const auto z = static_cast<float>(normal.z);

  const Lanes firstEdge = shape.b - shape.a;
  const LaneVectors run = LaneVectors::of(firstEdge, firstEdge, shape.c - shape.b, shape.a - shape.c);
  const Lanes scale = 1 / greaterOf(sizeOf(run.x), greaterOf(sizeOf(run.y), sizeOf(run.z)));
  const auto withFirst = [](float first, Lanes rest) { return shuffled<4, 1, 2, 3>(rest, Lanes{first}); };
  const auto [unitX, unitY, unitZ] = scale * run;
  return {withFirst(x, y * unitZ - z * unitY), withFirst(y, z * unitX - x * unitZ),
          withFirst(z, x * unitY - y * unitX)};
}

/// Where the arithmetic gives no number, nothing is ruled out.
inline bool PlaneFilter::rulesOut(const Planes& host, const LaneTriangle& guest) {
  const auto heightOf = [&](Lanes corner) {
    return dot(host.normals, {spread<0>(corner), spread<1>(corner), spread<2>(corner)});
  };
  const LaneTriangle heights{heightOf(guest.a), heightOf(guest.b), heightOf(guest.c)};
  return holdsInAny((heights.high() < host.leastHigh) | (heights.low() > host.mostLow));
}

void PlaneFilter::apply(std::span<const LaneTriangle> shapes, Contact contact, double tolerance,
                        Candidates& candidates) {
  if ((contact != Contact::Crossing && contact != Contact::Overlap) || candidates.rows().empty()) {
    return;
  }
  moved_.resize(shapes.size());
  std::ranges::transform(shapes, moved_.begin(), [origin = shapes[0].a](const LaneTriangle& shape) {
    return LaneTriangle{shape.a - origin, shape.b - origin, shape.c - origin};
  });
  const float doubt = doubtWithin(moved_);
  const float unit = nearestFloat(tolerance);
  // Triangles that overlap may be a tolerance apart, and tilted by up to 26 degrees. That leaves cos - sin of the
  // depth.
  const float pastPlane = contact == Contact::Crossing ? unit : -unit;
  const float pastEdge = contact == Contact::Crossing ? unit : 0.46F * unit;
  const Lanes leastHigh = Lanes{pastPlane, pastEdge, pastEdge, pastEdge} - doubt;
  const Lanes mostLow{doubt - pastPlane, endlessHeight, endlessHeight, endlessHeight};

  planes_.resize(shapes.size());
  Planes* const planes = planes_.data();
  const LaneTriangle* const moved = moved_.data();
  for (std::size_t index = 0; index < shapes.size(); ++index) {
    const LaneVectors normals = normalsOf(shapes[index]);
    const Lanes offset = dot(normals, LaneVectors::of(moved[index].a, moved[index].a, moved[index].b, moved[index].c));
    planes[index] = {normals, offset + leastHigh, offset + mostLow};
  }
  candidates.removeIf([=](Index later, Index earlier) { return rulesOut(planes[later], moved[earlier]); });
  const float leastCosine = contact == Contact::Overlap ? static_cast<float>(sameFacingCosine - 0.001) : -2;
  candidates.removeIf([=](Index later, Index earlier) {
    return dot(planes[later].normals, planes[earlier].normals)[0] < leastCosine ||
           rulesOut(planes[earlier], moved[later]);
  });
}

}  // namespace neurosis
