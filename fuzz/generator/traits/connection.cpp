#include <algorithm>

#include "generator/traits/traits.hpp"

namespace neurosis::generator {
namespace {

/// Calls `change(index)` for one of the triangles, for a few, or for all.
template <typename Change>
void forSomeTriangles(const Model& model, Choices& choices, const Change& change) {
  const std::size_t count = model.triangles.size();
  const std::size_t stride = choices.pick(std::to_array<std::size_t>({1, count, 2, 7}));
  for (std::size_t index = choices.position(std::min(stride, count)); index < count; index += stride) {
    change(index);
  }
}

void unweldCorners(Model& model, Choices& choices) {
  forSomeTriangles(model, choices, [&](std::size_t index) {
    for (std::int32_t& corner : model.triangles.corners[index]) {
      const Point copy = model.points[corner];
      corner = static_cast<std::int32_t>(model.points.size());
      model.points.push_back(copy);
    }
  });
}

void shuffleTriangles(Model& model, Choices& choices) {
  for (std::size_t index = model.triangles.size(); index > 1; --index) {
    const std::size_t other = choices.below(index);
    Triangle moved = model.triangles[other];
    std::ranges::rotate(moved.corners, moved.corners.begin() + other % 3);
    model.triangles.set(other, model.triangles[index - 1]);
    model.triangles.set(index - 1, moved);
  }
}

void flipTriangles(Model& model, Choices& choices) {
  forSomeTriangles(model, choices, [&](std::size_t index) { std::ranges::reverse(model.triangles.corners[index]); });
}

void addBackFaces(Model& model, Choices& choices) {
  forSomeTriangles(model, choices, [&](std::size_t index) {
    Triangle back = model.triangles[index];
    std::ranges::reverse(back.corners);
    model.triangles.add(back);
  });
}

void repeatTriangles(Model& model, Choices& choices) {
  const std::int32_t otherMesh = choices.between(0, 1);
  forSomeTriangles(model, choices, [&](std::size_t index) {
    Triangle copy = model.triangles[index];
    copy.mesh ^= otherMesh;
    model.triangles.add(copy);
  });
}

void cutHoles(Model& model, Choices& choices) {
  std::size_t kept = 1;
  const std::size_t rarity = choices.between(2, 10);
  for (std::size_t index = 1; index < model.triangles.size(); ++index) {
    if (!choices.oneIn(rarity)) {
      model.triangles.set(kept++, model.triangles[index]);
    }
  }
  model.triangles.resize(kept);
}

void repeatCorners(Model& model, Choices& choices) {
  forSomeTriangles(model, choices, [&](std::size_t index) {
    Corners& corners = model.triangles.corners[index];
    corners[index % 3] = corners[(index + 1) % 3];
  });
}

void addFins(Model& model, Choices& choices) {
  forSomeTriangles(model, choices, [&](std::size_t index) {
    Triangle fin = model.triangles[index];
    fin.corners[2] = static_cast<std::int32_t>(choices.below(model.points.size()));
    model.triangles.add(fin);
  });
}

void rewireCorners(Model& model, Choices& choices) {
  forSomeTriangles(model, choices, [&](std::size_t index) {
    model.triangles.corners[index][index % 3] = static_cast<std::int32_t>(choices.position(model.points.size()));
  });
}

/// They come first, so the used points get high numbers.
void addUnusedPoints(Model& model, Choices& choices) {
  const auto added = static_cast<std::int32_t>(1 + choices.below(model.points.size()));
  for (std::int32_t index = 0; index < added; ++index) {
    const Point moved = model.points[index];
    model.points.push_back({moved[1], moved[2] + 500, moved[0]});
  }
  std::ranges::rotate(model.points, model.points.end() - added);
  for (Corners& corners : model.triangles.corners) {
    corners = {corners[0] + added, corners[1] + added, corners[2] + added};
  }
}

constexpr auto allConnectionTraits = std::to_array<Trait>({
    {"corners with points of their own", unweldCorners},
    {"two-sided", addBackFaces},
    {"triangles shuffled", shuffleTriangles},
    {"with holes", cutHoles},
    {"triangles that repeat a point", repeatCorners},
    {"triangles flipped", flipTriangles},
    {"with fins on its edges", addFins},
    {"triangles repeated", repeatTriangles},
    {"with unused points", addUnusedPoints},
    {"corners moved to other points", rewireCorners},
});

}  // namespace

std::span<const Trait> connectionTraits() {
  return allConnectionTraits;
}

}  // namespace neurosis::generator
