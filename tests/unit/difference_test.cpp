#include "neurosis/difference.hpp"

#include "support.hpp"

namespace neurosis::unit {
namespace {

std::string changeOfPaddle(const std::function<void(Model&)>& edit) {
  const std::string text = paddle();
  const Model before = read(text).model;
  Model after = before;
  edit(after);
  std::string lines;
  for (const std::string& line : describe(differenceOf(before, after))) {
    lines += (lines.empty() ? "" : " | ") + line;
  }
  return lines;
}

void reverseLists(Model& model) {
  std::ranges::reverse(model.points);
  const Triangles triangles = model.triangles;
  for (std::size_t at = 0; at < triangles.size(); ++at) {
    Triangle triangle = triangles[at];
    for (std::int32_t& point : triangle.corners) {
      point = static_cast<std::int32_t>(model.points.size()) - 1 - point;
    }
    std::ranges::rotate(triangle.corners, triangle.corners.begin() + 1);
    std::ranges::rotate(triangle.uvs, triangle.uvs.begin() + 2);
    model.triangles.set(triangles.size() - 1 - at, triangle);
  }
}

std::function<void(Model&)> eachPointBecomes(Point (*map)(float, float, float), bool isReordered = false) {
  return [=](Model& model) {
    for (Point& point : model.points) {
      point = map(point[0], point[1], point[2]);
    }
    if (isReordered) {
      reverseLists(model);
    }
  };
}

TEST(Difference, PointsThatAllStayedAreNoMotion) {
  Model before;
  before.points = {{-1, 2, 2}, {300, 1, 0}, {-1, 1, 300}, {-1, 2, 1}, {300, 1, 0}, {300, 300, -1}, {1, 2, -1}};
  before.triangles.add({.corners = {1, 1, 0}});
  before.triangles.add({.corners = {1, 5, 4}});
  Model after = before;
  after.points.insert(after.points.begin() + 6, {3.75F, 3.5F, 0.5F});
  after.points.insert(after.points.begin() + 5, {{0.25F, -3.5F, 0.5F}, {2.75F, 2, -2}});
  after.triangles.corners[1] = {1, 7, 4};
  after.triangles.mesh[0] = after.triangles.mesh[1] = 1;
  EXPECT_TRUE(differenceOf(before, after).drawsTheSame());
}

TEST(Difference, AnUnusedPointThatMovedALittleDrawsNothing) {
  Model before;
  before.points = {{300, 0, 0}, {0, 2, 300}, {0, 1, 300}, {300, 0, 1}, {0, 300, 0}, {1, 300, 0}, {1, 1, 1}};
  for (const Corners& corners : {Corners{0, 1, 2}, {1, 2, 3}, {3, 4, 0}, {4, 0, 1}}) {
    before.triangles.add({.corners = corners});
  }
  Model after = before;
  after.points.back() = {-2, -3, -3.5F};
  EXPECT_TRUE(differenceOf(before, after).drawsTheSame());
}

TEST(Difference, SeesThroughNumbersAndOrder) {
  EXPECT_EQ(changeOfPaddle([](Model&) {}), "the same model");
  EXPECT_EQ(changeOfPaddle(reverseLists), "only numbers or order changed; the same is drawn");
  EXPECT_EQ(changeOfPaddle([](Model& model) { model.points.push_back({1, 2, 3}); }),
            "1 point added | the same is drawn");
  EXPECT_EQ(changeOfPaddle([](Model& model) { model.triangles.mesh[2] = 1; }),
            "1 triangle with another mesh index | the same is drawn");
  EXPECT_EQ(changeOfPaddle([](Model& model) { model.points[0][2] = 0.000001F; }),
            "only numbers or order changed; the same is drawn");
}

TEST(Difference, CountsEachKindOfChangeInAnyOrder) {
  for (const bool isReordered : {false, true}) {
    const std::string lines = changeOfPaddle([&](Model& model) {
      model.points[7][2] = 14;
      model.textures.emplace_back("crate.png");
      model.triangles.texture[0] = 1;
      model.triangles.uvs[1][0] = 0.5F;
      model.triangles.set(6, {0, 0, {6, 0, 2}, {1, 0.75F, 0, 0.25F, 1, 0.25F}});
      model.triangles.resize(9);
      if (isReordered) {
        reverseLists(model);
      }
    });
    EXPECT_EQ(lines,
              "1 point moved by 4 | 1 triangle removed | 1 triangle flipped | 1 triangle retextured | "
              "1 triangle with other UVs | 1 texture added: 'crate.png' | "
              "the size changed from 40 x 20 x 10 to 40 x 20 x 14");
  }
}

TEST(Difference, NamesWhatWasDoneToTheWholeModel) {
  EXPECT_EQ(changeOfPaddle(eachPointBecomes([](float x, float y, float z) { return Point{x + 40, y, z - 0.25F}; })),
            "the whole model was moved by (40, 0, -0.25)");
  EXPECT_EQ(changeOfPaddle(eachPointBecomes([](float x, float y, float z) { return Point{-x, y, z}; })),
            "the whole model was mirrored in x | 10 triangles flipped");
  EXPECT_EQ(changeOfPaddle(eachPointBecomes([](float x, float y, float z) { return Point{x, 2 * y, z}; })),
            "the whole model was scaled by (1, 2, 1) | the size changed from 40 x 20 x 10 to 40 x 40 x 10");
  EXPECT_EQ(changeOfPaddle(
                eachPointBecomes([](float x, float y, float z) { return Point{100 * x, -100 * z, 100 * y}; }, true)),
            "the whole model was scaled by 100, then turned by 90 degrees about x | "
            "the size changed from 40 x 20 x 10 to 4000 x 1000 x 2000");
}

}  // namespace
}  // namespace neurosis::unit
