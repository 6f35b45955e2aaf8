#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "neurosis/column.hpp"
#include "neurosis/grammar.hpp"

namespace neurosis {

/// A record's position in its section, from 0. In a file without errors it is also the record's number.
using Index = std::uint32_t;

using Point = std::array<float, 3>;
using Corners = std::array<std::int32_t, 3>;
/// u and v of the first corner, then of the second and third.
using Uvs = std::array<float, 6>;

struct Triangle {
  std::int32_t texture = noTexture;
  std::int32_t mesh = 0;
  Corners corners{};
  Uvs uvs{};
};

/// One column for each part, since most checks read only one.
struct Triangles {
  Column<std::int32_t> texture;
  Column<std::int32_t> mesh;
  Column<Corners> corners;
  Column<Uvs> uvs;

  std::size_t size() const { return corners.size(); }
  bool empty() const { return corners.empty(); }
  Triangle operator[](std::size_t index) const { return {texture[index], mesh[index], corners[index], uvs[index]}; }

  void set(std::size_t index, const Triangle& triangle) {
    texture[index] = triangle.texture;
    mesh[index] = triangle.mesh;
    corners[index] = triangle.corners;
    uvs[index] = triangle.uvs;
  }

  void add(const Triangle& triangle);

  /// Added triangles hold nothing until they are `set`.
  void resize(std::size_t count);
};

struct Model {
  std::vector<std::string> textures;
  Column<Point> points;
  Triangles triangles;

  std::size_t count(Section section) const;
};

/// Nothing if the triangle has no texture, or one that the model lacks.
inline std::optional<std::string_view> textureNameOf(const Model& model, Index triangle) {
  const auto number = static_cast<Index>(model.triangles.texture[triangle]);
  return number < model.textures.size() ? std::optional<std::string_view>(model.textures[number]) : std::nullopt;
}

/// Equal bit for bit, so -0 differs from 0.
bool identical(const Model& left, const Model& right);

/// The values of one line, each at its field's place in the array of its type.
struct Row {
  std::array<std::int32_t, mostFields> integers;
  std::array<float, mostFields> reals;
};

inline Point pointOf(const Row& row) {
  Point point;
  std::copy_n(&row.reals[field::firstCoordinate], point.size(), point.begin());
  return point;
}

inline Triangle triangleOf(const Row& row) {
  Triangle triangle{row.integers[field::texture], row.integers[field::mesh]};
  std::copy_n(&row.integers[field::firstCorner], triangle.corners.size(), triangle.corners.begin());
  std::copy_n(&row.reals[field::firstUv], triangle.uvs.size(), triangle.uvs.begin());
  return triangle;
}

Row rowOf(std::int32_t number, const Point& point);
Row rowOf(std::int32_t number, const Triangle& triangle);

}  // namespace neurosis
