#include "generator/shapes.hpp"

#include <cmath>
#include <numbers>

#include "generator/values.hpp"

namespace neurosis::generator {
namespace {

constexpr Uvs halfSquare{0, 0, 1, 0, 0, 1};

void addPoint(Model& model, int x, int y, int z) {
  model.points.push_back({static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)});
}

/// All different, no three neighbours in line, and close enough to the origin that no loader finds them far.
void addScatter(Model& model, int count) {
  for (int index = 0; index < count; ++index) {
    addPoint(model, index / 2 % 100, index / 200 % 50 * 2 + index % 2, index / 10000 * 2 + index % 3 / 2);
  }
}

void addFace(Model& model, int first, int second, int third) {
  model.triangles.add({0, 0, {first, second, third}, halfSquare});
}

void addTextures(Model& model, int count) {
  while (std::ssize(model.textures) < count) {
    model.textures.push_back(plainName(model.textures.size()));
  }
}

void buildStrip(Model& model, int size) {
  addScatter(model, size + 2);
  for (int index = 0; index < size; ++index) {
    addFace(model, index + index % 2, index + 1 - index % 2, index + 2);
  }
}

void buildEverything(Model& model, int size) {
  addTextures(model, size);
  addScatter(model, size);
  for (int index = 0; index < size; ++index) {
    model.triangles.add({index, index, {index, (index + 1) % size, (index + 2) % size}, halfSquare});
  }
}

void buildCloud(Model& model, int size) {
  addScatter(model, size);
  addFace(model, 0, size / 2, size - 1);
}

void buildStack(Model& model, int size) {
  addScatter(model, 3);
  for (int index = 0; index < size; ++index) {
    addFace(model, 0, 1, 2);
  }
}

void buildFan(Model& model, int size) {
  addPoint(model, -1, -2, 9);
  addScatter(model, size + 1);
  for (int index = 0; index < size; ++index) {
    addFace(model, 0, index + 1, index + 2);
    // Each corner at the hub has its own texture coordinates, for loaders that split points at seams.
    model.triangles.uvs.back()[0] = static_cast<float>(index % 1000) / 1000;
  }
}

void buildBook(Model& model, int size) {
  addPoint(model, -1, -2, 9);
  addPoint(model, -2, -1, 9);
  addScatter(model, size);
  for (int index = 0; index < size; ++index) {
    addFace(model, 0, 1, index + 2);
  }
}

void buildTextures(Model& model, int size) {
  addTextures(model, size);
  buildStrip(model, 2);
  model.triangles.texture.back() = size - 1;
}

void buildMeshes(Model& model, int size) {
  buildStrip(model, size);
  for (int index = 0; index < size; ++index) {
    model.triangles.mesh[index] = index;
  }
}

void buildCoincident(Model& model, int size) {
  buildStrip(model, size);
  std::fill(model.points.begin() + 2, model.points.end(), Point{1, 2, 3});
}

void buildSoup(Model& model, int size) {
  addScatter(model, 3 * size);
  for (int index = 0; index < size; ++index) {
    addFace(model, 3 * index, 3 * index + 1, 3 * index + 2);
  }
}

/// Nearly every edge is new, so there are far more edges and triangles to a point than on any surface.
void buildDense(Model& model, int size) {
  const int count = static_cast<int>(std::sqrt(3 * size)) + 3;
  addScatter(model, count);
  for (int index = 0; index < size; ++index) {
    const int first = index % count;
    const int round = index / count;
    addFace(model, first, (first + round + 1) % count, (first + 2 * round + 2 + round % 2) % count);
  }
}

void buildGrid(Model& model, int size) {
  const int width = static_cast<int>(std::sqrt(size / 2)) + 2;
  for (int index = 0; index < size; ++index) {
    const int cell = index / 2;
    const int corner = cell + cell / (width - 1);
    addFace(model, index % 2 == 0 ? corner : corner + width + 1, corner + 1, corner + width);
    std::swap(model.triangles.corners.back()[0], model.triangles.corners.back()[index % 2]);
    for (auto next = static_cast<int>(model.points.size()); next <= corner + width + 1; ++next) {
      addPoint(model, next % width, next / width, next % 2);
    }
  }
}

void buildAlternating(Model& model, int size) {
  addTextures(model, 2);
  buildStrip(model, size);
  for (int index = 0; index < size; ++index) {
    model.triangles.texture[index] = 1 - index % 3;
    model.triangles.mesh[index] = 1 - index % 2;
  }
}

void buildBackwardStrip(Model& model, int size) {
  buildStrip(model, size);
  std::ranges::reverse(model.triangles.corners);
  std::ranges::reverse(model.points);
}

void buildClosed(Model& model, int size) {
  addPoint(model, -1, -2, 99);
  addPoint(model, -1, -2, -99);
  addScatter(model, size);
  for (int index = 0; index < size; ++index) {
    addFace(model, 0, 2 + index, 2 + (index + 1) % size);
    addFace(model, 1, 2 + (index + 1) % size, 2 + index);
  }
}

void buildHalving(Model& model, int size) {
  buildStrip(model, size);
  for (int index = 0; index < size + 2; ++index) {
    const float scale = std::ldexp(1.0F, 6 - index % 140);
    model.points[index] = {scale, index % 2 == 0 ? scale : 0, scale};
  }
}

void buildCollinear(Model& model, int size) {
  buildStrip(model, size);
  for (int index = 0; index < size + 2; ++index) {
    model.points[index] = {0, static_cast<float>(index), 0};
  }
}

void buildTwisted(Model& model, int size) {
  const int count = size | 1;
  addScatter(model, count);
  for (int index = 0; index < count; ++index) {
    addFace(model, index, (index + 1) % count, (index + 2) % count);
  }
}

void buildSameTextures(Model& model, int size) {
  buildTextures(model, size);
  std::ranges::fill(model.textures, plainName(0));
}

void addQuad(Model& model, int first, int second, int third, int fourth) {
  model.triangles.add({0, 0, {first, second, third}, {0, 0, 1, 0, 1, 1}});
  model.triangles.add({0, 0, {first, third, fourth}, {0, 0, 1, 1, 0, 1}});
}

/// Turns a circle about the y axis: half of it for a sphere, or all of it at a distance for a torus.
void addRevolved(Model& model, int size, double distance) {
  const int sides = std::max(3, static_cast<int>(std::sqrt(size / 2)));
  const bool isRing = distance > 0;
  const int rings = isRing ? sides : sides + 1;
  const auto rounded = [](double value) { return static_cast<float>(std::round(value * 1000) / 1000); };
  for (int ring = 0; ring < rings; ++ring) {
    const double latitude = (isRing ? 2 : 1) * std::numbers::pi * ring / sides;
    const double radius = distance + 10 * std::sin(latitude);
    for (int side = 0; side < sides; ++side) {
      const double longitude = 2 * std::numbers::pi * side / sides;
      model.points.push_back({rounded(radius * std::cos(longitude)), rounded(10 * std::cos(latitude)),
                              rounded(radius * std::sin(longitude))});
      if (const int next = (side + 1) % sides; ring < sides) {
        const int below = (ring + 1) % rings * sides;
        addQuad(model, ring * sides + side, ring * sides + next, below + next, below + side);
      }
    }
  }
}

/// As modelling programs make it: each pole is many points in one place, with triangles of no area between them.
void buildSphere(Model& model, int size) {
  addRevolved(model, size, 0);
}

void buildTorus(Model& model, int size) {
  addRevolved(model, size, 25);
}

/// They touch each other, and each is a mesh of its own, up to four.
void buildBoxes(Model& model, int size) {
  constexpr auto faces = std::to_array<std::array<int, 4>>(
      {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}});
  for (int box = 0; 12 * box < size; ++box) {
    for (int corner = 0; corner < 8; ++corner) {
      addPoint(model, box % 16 + corner % 2, box / 16 % 16 + corner / 2 % 2, box / 256 + corner / 4);
    }
    for (const auto& [first, second, third, fourth] : faces) {
      addQuad(model, 8 * box + first, 8 * box + second, 8 * box + third, 8 * box + fourth);
    }
    std::fill(model.triangles.mesh.end() - 12, model.triangles.mesh.end(), box % 4);
  }
}

struct Recipe {
  void (*build)(Model&, int);
  std::size_t linesEach;
  std::string_view before;
  std::string_view after;
};

constexpr std::array<Recipe, shapeCount> recipes{{
    {buildEverything, 3, "", " each of textures, points, triangles and meshes"},
    {buildStrip, 2, "a strip of ", " triangles"},
    {buildCloud, 1, "", " points, the last of them used"},
    {buildStack, 1, "one triangle ", " times"},
    {buildFan, 2, "", " triangles around one point"},
    {buildBook, 2, "", " triangles on one edge"},
    {buildTextures, 1, "", " textures, the last of them used"},
    {buildMeshes, 2, "", " meshes of one triangle"},
    {buildCoincident, 2, "", " points in one place"},
    {buildSoup, 4, "", " separate triangles"},
    {buildDense, 1, "", " different triangles on few points"},
    {buildGrid, 2, "a grid of ", " triangles"},
    {buildAlternating, 2, "", " triangles that take turns with texture and mesh"},
    {buildBackwardStrip, 2, "a strip of ", " triangles, listed backwards"},
    {buildClosed, 3, "a closed double pyramid of ", " sides"},
    {buildHalving, 2, "", " triangles, each half the size of the last"},
    {buildCollinear, 2, "", " triangles on one straight line"},
    {buildTwisted, 2, "a one-sided band of about ", " triangles"},
    {buildSameTextures, 1, "one texture listed ", " times"},
    {buildSphere, 2, "a sphere of about ", " triangles"},
    {buildTorus, 2, "a torus of about ", " triangles"},
    {buildBoxes, 2, "boxes of about ", " triangles in all"},
}};

const Recipe& recipeOf(Shape shape) {
  return recipes[static_cast<std::size_t>(shape)];
}

}  // namespace

Model shaped(Shape shape, std::int32_t size) {
  Model model;
  addTextures(model, 1);
  recipeOf(shape).build(model, size);
  return model;
}

std::string describe(Shape shape, std::int32_t size) {
  return std::string(recipeOf(shape).before) + std::to_string(size) + std::string(recipeOf(shape).after);
}

std::size_t linesOf(Shape shape, std::int32_t size) {
  return recipeOf(shape).linesEach * static_cast<std::size_t>(size);
}

}  // namespace neurosis::generator
