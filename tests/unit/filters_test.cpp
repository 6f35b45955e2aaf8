// The shortcuts of the reader and the mesh analysis, against the plain way to the same result.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <map>
#include <random>

#include "neurosis/geometry.hpp"
#include "neurosis/mesh.hpp"
#include "neurosis/reader.hpp"
#include "neurosis/spatial_index.hpp"

namespace neurosis::unit {
namespace {

/// Rows that differ only in their digits, and fill both windows of the tuned reader.
std::string rowsAlike(std::string_view ending) {
  std::mt19937 random(1);
  const auto digit = [&] { return random() % 10; };
  std::string text = fmt::format("0.5{0}0 20 20{0}", ending);
  for (int row = 10; row < 30; ++row) {
    text += fmt::format("{} -{}.25 1{}.5\t.{}{}", row, digit(), digit(), digit(), ending);
  }
  for (int row = 10; row < 30; ++row) {
    text += fmt::format("{} -1 0 1{} 1{} 1{}", row, digit(), digit(), digit());
    for (int uv = 0; uv < 6; ++uv) {
      text += fmt::format(" {}0.{}2345{}", uv == 4 ? "-" : "", digit(), digit());
    }
    text += ending;
  }
  return text;
}

TEST(TunedReader, SeesAnyChangedByteAmongRowsThatAreAlike) {
  for (const std::string_view ending : {"\n", "\r\n"}) {
    const std::string text = rowsAlike(ending);
    for (const std::size_t row : {text.find("\n22 -"), text.find("\n22 -1 0 ")}) {
      for (std::size_t at = row; at <= text.find('\n', row + 1); ++at) {
        for (const char byte : std::string_view("7 .-/:\n\xB0")) {
          std::string changed = text;
          changed[at] = byte;
          const Document tuned = read(changed);
          const Document general = read(changed, {.tuned = false});
          ASSERT_TRUE(identical(tuned.model, general.model) && tuned.errors.count() == general.errors.count())
              << changed;
        }
      }
    }
  }
}

/// With this many, some places share a hash.
TEST(Places, AreTheFirstEqualPoints) {
  std::mt19937 random(2);
  const auto any = [&] { return static_cast<float>(random() % 32) * (random() % 2 == 0 ? 1.0F : -1.0F); };
  Column<Point> points;
  std::map<Point, Index> firsts;
  Column<Index> expected;
  for (Index point = 0; point < 100'000; ++point) {
    points.push_back({any(), any(), any()});
    expected.push_back(firsts.try_emplace(points.back(), point).first->second);
  }
  EXPECT_TRUE(placesOf(points, 1) == expected);
  EXPECT_TRUE(placesOf(points, 3) == expected);
}

TEST(DegenerateTriangles, AreTheSameAtEveryScale) {
  for (const float scale : {0x1p-100F, 0x1p-34F, 1.0F, 0x1p34F, 0x1p100F}) {
    for (const float height : {0.0F, 0.9e-6F, 1.1e-6F}) {
      Model model{.textures = {}, .points = {{0, 0, 0}, {scale, 0, 0}, {0, scale, 0}}, .triangles = {}};
      model.points.push_back({scale / 2, height * scale, 0});
      for (const std::int32_t third : {2, 2, 3, 2}) {
        model.triangles.add({.corners = {0, 1, third}});
      }
      EXPECT_EQ(MeshAnalysis(model, 1).degenerateTriangles().contains(2), height < 1e-6F) << scale << ' ' << height;
    }
  }
}

/// A small plate that is tilted as far as the tolerance lets it has a plane far from that of its wall.
TEST(Overlap, IsFoundForATiltedPlateAnywhereAndAtEveryScale) {
  std::mt19937 random(3);
  const auto unit = [&] { return static_cast<float>(random() % 1000) / 1000; };
  for (int round = 0; round < 600; ++round) {
    const float scale = std::array{1.0F, 0x1p-60F, 0x1p60F}[round % 3];
    const float side = std::array{0.3F, 0.03F, 0.003F, 0.0003F}[round % 4];
    const float x = unit() / 4;
    const float y = unit() / 4;
    const float z = unit();
    const auto lift = [&] { return z + (random() % 2 == 0 ? 0.98e-5F : -0.98e-5F); };
    Column<Point> points{{0, 0, z}, {1, 0, z}, {0, 1, z}, {x, y, lift()}, {x + side, y, lift()}, {x, y + side, lift()}};
    for (Point& point : points) {
      point = {scale * point[0], scale * point[1], scale * point[2]};
    }
    const Column<Corners> corners{{0, 1, 2}, {3, 4, 5}};
    const std::array<std::int32_t, 2> groups{round - 1, round % 2 == 0 ? round : round + 255};
    const double tolerance = 1e-5 * scale;
    const SpatialIndex index({points, corners, Contact::Overlap, tolerance, groups}, 1);
    const auto overlap = [&](const Shape& a, const Shape& b) { return overlapsInPlane(a, b, tolerance); };
    EXPECT_EQ(index.findPairs(overlap).found.size(), 1U) << round;
  }
}

}  // namespace
}  // namespace neurosis::unit
