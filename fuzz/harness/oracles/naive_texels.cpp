#include "harness/oracles/naive_texels.hpp"

#include <complex>
#include <map>
#include <numeric>

namespace neurosis::harness {
namespace {

/// A place in a plane.
using Spot = std::complex<long double>;
using Flat = std::array<Spot, 3>;

long double turnOf(Spot a, Spot b) {
  return a.real() * b.imag() - a.imag() * b.real();
}

/// As it is seen along the normal of `screen`, with the axes scaled.
Flat projected(const Outline& outline, const Outline& screen) {
  const Place across = sideOf(screen, 0);
  const Place up = normalOf(normalOf(screen), across);
  Flat flat;
  std::ranges::transform(outline, flat.begin(), [&](const Point& corner) {
    return Spot(product(arrow(screen[0], corner), across), product(arrow(screen[0], corner), up));
  });
  return flat;
}

/// Each corner's share in a place. All are from 0 to 1 within the triangle.
Place sharesAt(const Flat& flat, Spot at) {
  const auto& [a, b, c] = flat;
  const long double whole = turnOf(b - a, c - a);
  return {turnOf(b - at, c - at) / whole, turnOf(c - at, a - at) / whole, turnOf(a - at, b - at) / whole};
}

/// The corners of both, and where the lines of their edges cross. The corners of the overlap are among them.
std::vector<Spot> cornersAndCrossings(const Flat& a, const Flat& b) {
  std::vector<Spot> spots{a[0], a[1], a[2], b[0], b[1], b[2]};
  for (std::size_t ofA = 0; ofA < 3; ++ofA) {
    for (std::size_t ofB = 0; ofB < 3; ++ofB) {
      const Spot runA = a[(ofA + 1) % 3] - a[ofA];
      const Spot runB = b[(ofB + 1) % 3] - b[ofB];
      if (turnOf(runA, runB) != 0) {
        spots.push_back(a[ofA] + runA * (turnOf(b[ofB] - a[ofA], runB) / turnOf(runA, runB)));
      }
    }
  }
  return spots;
}

long double largestUvOf(const Uvs& uvs) {
  return std::abs(std::ranges::max(uvs, {}, [](float value) { return std::abs(value); }));
}

long double distanceToStretch(Spot at, Spot from, Spot to) {
  const long double share = std::clamp(((at - from) / (to - from)).real(), 0.0L, 1.0L);
  return std::abs(at - from - share * (to - from));
}

/// A corner's place in space and on the texture.
using Joint = std::pair<Point, Point>;
using Joints = std::array<Joint, 3>;

/// For each face, the first one of its island.
std::vector<std::size_t> islandsOf(const std::vector<Joints>& faces) {
  std::vector<std::size_t> islands(faces.size());
  std::iota(islands.begin(), islands.end(), 0);
  for (std::size_t later = 0; later < faces.size(); ++later) {
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      if (std::ranges::find_first_of(faces[later], faces[earlier]) != faces[later].end()) {
        const auto [kept, merged] = std::minmax({islands[earlier], islands[later]});
        std::ranges::replace(islands, merged, kept);
      }
    }
  }
  return islands;
}

/// The edges that only one face uses, with that face. A face that repeats an earlier one does not count.
std::map<std::pair<Joint, Joint>, std::size_t> bordersOf(const std::vector<Joints>& faces) {
  std::set<Joints> seen;
  std::map<std::pair<Joint, Joint>, std::vector<std::size_t>> users;
  for (std::size_t face = 0; face < faces.size(); ++face) {
    Joints joints = faces[face];
    std::ranges::rotate(joints, std::ranges::min_element(joints));
    for (std::size_t corner = 0, corners = seen.insert(joints).second ? 3 : 0; corner < corners; ++corner) {
      users[std::minmax(joints[corner], joints[(corner + 1) % 3])].push_back(face);
    }
  }
  std::map<std::pair<Joint, Joint>, std::size_t> borders;
  for (const auto& [edge, all] : users) {
    if (all.size() == 1) {
      borders[edge] = all[0];
    }
  }
  return borders;
}

}  // namespace

// The difference is linear over the overlap, so it is largest at one of its corners.
bool showOtherTexels(const Model& model, Index later, Index earlier, const Limits& limits) {
  const Outline screen = outlineOf(model, model.triangles.corners[earlier]);
  const Flat a = projected(outlineOf(model, model.triangles.corners[later]), screen);
  const Flat b = projected(screen, screen);
  const Uvs& uvsOfA = model.triangles.uvs[later];
  const Uvs& uvsOfB = model.triangles.uvs[earlier];
  const long double rounding = 1e-6L * std::max(largestUvOf(uvsOfA), largestUvOf(uvsOfB));
  const long double most = 0.001L * limits.large + (limits.favourFinding() ? -rounding : rounding);
  const long double leastShare = limits.favourFinding() ? -1e-7L : -1e-15L;
  return std::ranges::any_of(cornersAndCrossings(a, b), [&](Spot at) {
    const Place inA = sharesAt(a, at);
    const Place inB = sharesAt(b, at);
    const auto differs = [&](std::size_t axis) {
      const auto valuesOf = [&](const Uvs& uvs) { return Place{uvs[axis], uvs[2 + axis], uvs[4 + axis]}; };
      return std::abs(product(inA, valuesOf(uvsOfA)) - product(inB, valuesOf(uvsOfB))) > most;
    };
    return std::ranges::min(inA) >= leastShare && std::ranges::min(inB) >= leastShare && (differs(0) || differs(1));
  });
}

std::set<Index> nearEarlierIslands(const Model& model, const std::vector<Index>& triangles, const Image& image,
                                   long double gutter, long double tolerance, const Limits& limits) {
  std::vector<Joints> faces;
  long double largestUv = 0;
  for (const Index triangle : triangles) {
    const Outline inSpace = outlineOf(model, model.triangles.corners[triangle]);
    const Outline onTexture = uvOutlineOf(model.triangles.uvs[triangle]);
    faces.push_back({{{inSpace[0], onTexture[0]}, {inSpace[1], onTexture[1]}, {inSpace[2], onTexture[2]}}});
    largestUv = std::max(largestUv, largestUvOf(model.triangles.uvs[triangle]));
  }
  const long double side = std::max(image.width, image.height);
  // The rule holds texels in floats.
  const long double rounding = 3e-7L * largestUv * side;
  const long double least =
      std::max(gutter - tolerance * side, gutter / 2) * limits.small + (limits.favourFinding() ? rounding : -rounding);
  const auto inTexels = [&](const Joint& joint) {
    return Spot(static_cast<long double>(joint.second[0]) * image.width,
                static_cast<long double>(joint.second[1]) * image.height);
  };
  // Edges that cross belong to triangles that overlap, so the ends alone tell.
  const auto endsNear = [&](const std::pair<Joint, Joint>& own, const std::pair<Joint, Joint>& other) {
    return distanceToStretch(inTexels(own.first), inTexels(other.first), inTexels(other.second)) < least ||
           distanceToStretch(inTexels(own.second), inTexels(other.first), inTexels(other.second)) < least;
  };
  const std::vector<std::size_t> islands = islandsOf(faces);
  const auto borders = bordersOf(faces);
  std::set<Index> near;
  for (const auto& [edge, face] : borders) {
    for (const auto& [otherEdge, other] : borders) {
      if (other < face && islands[other] != islands[face] && (endsNear(edge, otherEdge) || endsNear(otherEdge, edge))) {
        near.insert(triangles[face]);
        break;
      }
    }
  }
  return near;
}

}  // namespace neurosis::harness
