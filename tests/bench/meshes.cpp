#include "meshes.hpp"

#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

namespace neurosis::bench {
namespace {

constexpr double turn = 2 * std::numbers::pi;

/// As an exporter's `%f` leaves it.
float sixDecimals(double value) {
  return static_cast<float>(std::round(value * 1e6) / 1e6);
}

Point pointAt(double x, double y, double z) {
  return {sixDecimals(x), sixDecimals(y), sixDecimals(z)};
}

double unit(std::mt19937& random) {
  return static_cast<double>(random()) / 0x1p32;
}

Model textured(int textures) {
  Model model;
  for (int texture = 0; texture < textures; ++texture) {
    model.textures.push_back("skin" + std::to_string(texture) + ".bmp");
  }
  return model;
}

void addFace(Model& model, std::size_t a, std::size_t b, std::size_t c, std::mt19937& random) {
  Triangle triangle{static_cast<std::int32_t>(model.triangles.size() / 16 % model.textures.size()),
                    0,
                    {static_cast<std::int32_t>(a), static_cast<std::int32_t>(b), static_cast<std::int32_t>(c)}};
  for (float& coordinate : triangle.uvs) {
    coordinate = sixDecimals(unit(random));
  }
  model.triangles.add(triangle);
}

std::vector<std::int32_t> permutation(std::size_t size, std::mt19937& random) {
  std::vector<std::int32_t> order(size);
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t index = size; index > 1; --index) {
    std::swap(order[index - 1], order[random() % index]);
  }
  return order;
}

/// Points 0 and 1 on an axis, and the others round it.
Model wheel(std::size_t spokes, int textures) {
  Model model = textured(textures);
  model.points = {{0, 0, 0}, {0, 0, 1}};
  for (std::size_t spoke = 0; spoke < spokes; ++spoke) {
    const double angle = turn * static_cast<double>(spoke) / static_cast<double>(spokes);
    model.points.push_back(pointAt(900 * std::cos(angle), 900 * std::sin(angle), static_cast<double>(spoke % 2)));
  }
  return model;
}

}  // namespace

Model torus(std::size_t triangles, float radius, int textures) {
  std::mt19937 random(static_cast<unsigned>(triangles));
  const auto side = static_cast<std::size_t>(std::round(std::sqrt(static_cast<double>(triangles) / 2)));
  Model model = textured(textures);
  for (std::size_t row = 0; row < side; ++row) {
    for (std::size_t column = 0; column < side; ++column) {
      const double around = turn * static_cast<double>(row) / static_cast<double>(side);
      const double through = turn * static_cast<double>(column) / static_cast<double>(side);
      const double tube = radius * (0.4 + 0.001 * unit(random));
      const double reach = radius + tube * std::cos(through);
      model.points.push_back(pointAt(reach * std::cos(around), reach * std::sin(around), tube * std::sin(through)));
      const auto at = [&](std::size_t down, std::size_t across) {
        return (row + down) % side * side + (column + across) % side;
      };
      addFace(model, at(0, 0), at(1, 0), at(1, 1), random);
      addFace(model, at(0, 0), at(1, 1), at(0, 1), random);
    }
  }
  return model;
}

Model irregular(std::size_t triangles) {
  std::mt19937 random(1);
  Model model = torus(triangles / 2);
  const std::size_t first = model.triangles.size();
  while (model.triangles.size() < triangles) {
    const std::size_t split = random() % first;
    const auto [a, b, c] = model.triangles.corners[split];
    const auto middle = [&](std::size_t axis) {
      return (double{model.points[a][axis]} + model.points[b][axis] + model.points[c][axis]) / 3 + 0.02 * unit(random);
    };
    const std::size_t centre = model.points.size();
    const std::array<double, 3> place{middle(0), middle(1), middle(2)};
    model.points.push_back(pointAt(place[0], place[1], place[2]));
    model.triangles.corners[split][2] = static_cast<std::int32_t>(centre);
    addFace(model, b, c, centre, random);
    addFace(model, c, a, centre, random);
  }
  return model;
}

Model shuffled(const Model& model) {
  std::mt19937 random(2);
  const std::vector<std::int32_t> points = permutation(model.points.size(), random);
  const std::vector<std::int32_t> triangles = permutation(model.triangles.size(), random);
  Model result = model;
  for (std::size_t point = 0; point < points.size(); ++point) {
    result.points[points[point]] = model.points[point];
  }
  for (std::size_t index = 0; index < triangles.size(); ++index) {
    Triangle triangle = model.triangles[index];
    for (std::int32_t& corner : triangle.corners) {
      corner = points[corner];
    }
    result.triangles.set(triangles[index], triangle);
  }
  return result;
}

Model unwelded(const Model& model) {
  Model result = model;
  result.points.clear();
  for (Corners& corners : result.triangles.corners) {
    for (std::int32_t& corner : corners) {
      result.points.push_back(model.points[corner]);
      corner = static_cast<std::int32_t>(result.points.size() - 1);
    }
  }
  return result;
}

Model terrain(std::size_t triangles) {
  std::mt19937 random(6);
  const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(triangles) / 2)) + 1;
  Model model = textured(4);
  for (std::size_t row = 0; row < side; ++row) {
    for (std::size_t column = 0; column < side; ++column) {
      const std::size_t at = model.points.size();
      model.points.push_back(pointAt(static_cast<double>(column), 0, static_cast<double>(row)));
      if (row > 0 && column > 0) {
        addFace(model, at - side - 1, at - 1, at, random);
        addFace(model, at - side - 1, at, at - side, random);
      }
    }
  }
  return model;
}

Model rubble(std::size_t triangles) {
  std::mt19937 random(7);
  constexpr std::array<std::array<std::size_t, 4>, 6> faces{
      {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}}};
  const double field = std::sqrt(static_cast<double>(triangles));
  Model model = textured(4);
  while (model.triangles.size() < triangles) {
    const std::array<double, 4> drawn{field * unit(random), field * unit(random), 4 * unit(random),
                                      turn * unit(random)};
    const auto [x, y, z, angle] = drawn;
    const double size = 0.5 / std::cbrt(unit(random) + 1e-6);
    const std::size_t first = model.points.size();
    for (unsigned corner = 0; corner < 8; ++corner) {
      const double along = size * (corner & 1U);
      const double across = size * (corner >> 1 & 1U);
      model.points.push_back(pointAt(x + along * std::cos(angle) - across * std::sin(angle),
                                     y + along * std::sin(angle) + across * std::cos(angle), z + size * (corner >> 2)));
    }
    for (const auto& [a, b, c, d] : faces) {
      addFace(model, first + a, first + b, first + c, random);
      addFace(model, first + a, first + c, first + d, random);
    }
  }
  return model;
}

Model fan(std::size_t triangles, int textures) {
  std::mt19937 random(3);
  Model model = wheel(triangles, textures);
  for (std::size_t spoke = 0; spoke < triangles; ++spoke) {
    addFace(model, 0, 2 + spoke, 2 + (spoke + 1) % triangles, random);
  }
  return model;
}

Model oneEdge(std::size_t triangles, int textures) {
  std::mt19937 random(4);
  Model model = wheel(triangles, textures);
  for (std::size_t spoke = 0; spoke < triangles; ++spoke) {
    addFace(model, 0, 1, 2 + spoke, random);
  }
  return model;
}

Model copies(std::size_t triangles) {
  std::mt19937 random(5);
  Model model = wheel(1, 1);
  for (std::size_t copy = 0; copy < triangles; ++copy) {
    addFace(model, 0, 1, 2, random);
  }
  return model;
}

Model needles(std::size_t triangles) {
  std::mt19937 random(8);
  const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(triangles)));
  Model model = textured(4);
  for (std::size_t needle = 0; needle < triangles; ++needle) {
    const std::size_t row = needle / side;
    const auto x = static_cast<double>(needle % side);
    const auto y = static_cast<double>(row);
    const double length = 2 * static_cast<double>(side);
    const double angle = turn * unit(random);
    model.points.insert(model.points.end(),
                        {pointAt(x, y, 0), pointAt(x + 0.4 * std::cos(angle), y + 0.4 * std::sin(angle), 0),
                         pointAt(x + length, y + length, length)});
    addFace(model, 3 * needle, 3 * needle + 1, 3 * needle + 2, random);
  }
  return model;
}

Model pile(std::size_t triangles) {
  std::mt19937 random(9);
  Model model = textured(4);
  for (std::size_t layer = 0; layer < triangles; ++layer) {
    model.points.insert(model.points.end(), {{0, 0, 0}, {4, 1, 2}, {1, 3, 1}});
    addFace(model, 3 * layer, 3 * layer + 1, 3 * layer + 2, random);
  }
  return model;
}

}  // namespace neurosis::bench
