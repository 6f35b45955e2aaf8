#include "edit_support.hpp"

namespace neurosis::unit {
namespace {

TEST(StrayPoint, PutsALostDecimalPointBack) {
  Past none;
  const std::string text = withLines(paddle(), 10, "3 20.000000 -10000000 0.000000\n");
  none.settings.setLevel(findRule("coordinate-range").value(), Level::Off);
  EXPECT_EQ(
      none.judge(text, true),
      "10:13 error stray-point: the y of point 3 has lost its decimal point: '-10000000' is 9999990 away from the "
      "rest of the model, which is 40 across | write -10.000000; "
      R"(if the point is meant to be there, set "stray-point" to "warning")");
  EXPECT_EQ(none.fixed(text, Safety::Safe), text);
  EXPECT_EQ(none.fixed(text, Safety::Unsafe), paddle());
}

TEST(StrayPoint, IsAWarningWhereNoDecimalPointWasLost) {
  EXPECT_EQ(Past().judge(withLines(paddle(), 10, "3 5000 -10.000000 0.000000\n")),
            "10:3 warning stray-point: point 3 has '5000' as its x, 4980 away from the rest of the model, which is 40 "
            "across");
  const Model speck = with(paddleModel(), [](Model& model) {
    model.points.insert(model.points.end(), {{0, 0, 9000}, {1, 0, 9000}, {0, 1, 9000}});
    model.triangles.add({.corners = {8, 9, 10}});
  });
  EXPECT_EQ(
      Past().judge(speck),
      "15:21 warning stray-point: point 8 and 2 more are 8990 away from the rest of the model, which is 40 across");
}

TEST(StrayPoint, KnowsFromHistoryWhatAFormatterHid) {
  const Model formatted = with(sheetModel(), [](Model& model) { model.points[4][0] = 2000000; });
  EXPECT_EQ(Past({sheetModel()}).fixed(write(formatted), Safety::Unsafe), write(sheetModel()));
}

TEST(StrayPoint, LeavesGroundBladesAndUnchangedZerosAlone) {
  EXPECT_EQ(Past({paddleModel()})
                .judge(with(paddleModel(),
                            [](Model& model) {
                              model.points.insert(model.points.end(),
                                                  {{-5000, -5000, -1}, {5000, -5000, -1}, {0, 5000, -1}});
                              model.triangles.add({.corners = {8, 9, 10}});
                            })),
            "");
  EXPECT_EQ(Past().judge("0.5\n0 3 1\n0 0 0 0\n1 0.01 0 0\n2 0 1 0\n0 -1 0 0 1 2 0 0 0 0 0 0\n"), "");
  Model lamp = mapped(sheetModel(), [](Point at) { return Point{at[0], at[1], 15}; });
  lamp.points.push_back({0, 0, 0});
  lamp.triangles.add({.corners = {1, 0, 25}});
  EXPECT_EQ(Past({lamp}).judge(with(lamp, [](Model& model) { model.points[12][2] = 15.5F; })), "");
}

TEST(TornSurface, NamesTheOldValueInThePresentNumbers) {
  const auto mistype = [](Model& model) { model.triangles.corners[2][2] = 1; };
  EXPECT_EQ(Past({paddleModel()}).judge(with(paddleModel(), mistype), true),
            "18:11 error torn-surface: the third point of triangle 2 was changed from 7 to 1, which tears it off the "
            "edge between points 2 and 7 | write 7 again, or change its neighbours to match; "
            R"(if the gap is meant, set "torn-surface" to "warning")");
  EXPECT_EQ(Past({paddleModel()}).judge(with(withPointAt(paddleModel(), 5, 10), mistype)),
            "19:11 error torn-surface: the third point of triangle 2 was changed from 8 to 1, which tears it off the "
            "edge between points 2 and 8");
  EXPECT_EQ(Past({paddleModel(), with(paddleModel(), mistype)}).judge(with(paddleModel(), mistype)), "");
}

TEST(TornSurface, PassesATurnedDiagonalAndTheMendingOfATear) {
  EXPECT_EQ(Past({sheetModel()})
                .judge(with(sheetModel(),
                            [](Model& model) {
                              model.triangles.corners[10] = {6, 7, 12};
                              model.triangles.corners[11] = {6, 12, 11};
                            })),
            "");
  EXPECT_EQ(Past({with(sheetModel(), [](Model& model) { model.triangles.corners[10][2] = 21; })}).judge(sheetModel()),
            "");
}

TEST(TornSurface, IsFoundAmongUnweldedTrianglesWhosePointsMoved) {
  const Model soup = unwelded(sheetModel());
  const std::string report =
      Past({soup}).judge(with(warped(soup), [](Model& model) { model.triangles.corners[10][2] = 90; }));
  EXPECT_TRUE(report.find("torn-surface: the third point of triangle 10 was changed from 32 to 90") !=
              std::string::npos)
      << report;
}

TEST(TornSurface, RefusesAModelThatLostEveryTriangle) {
  EXPECT_EQ(Past({paddleModel()}).judge("0.5\n0 0 0\n"),
            "2:5 error torn-surface: the model has lost its whole surface: it had 10 triangles, and now has none");
  EXPECT_EQ(Past({Model{}}).judge("0.5\n0 0 0\n"), "");
}

TEST(FoldedSurface, NamesALostMinusSign) {
  const Model folded = with(sheetModel(), [](Model& model) { model.points[10][0] = 2; });
  EXPECT_EQ(Past({sheetModel()}).judge(folded, true),
            "15:4 warning folded-surface: the x of point 10 lost its minus sign, which turned 2 triangles over | "
            R"(write '-2.000000' again, or a value nearer to it; if the fold is meant, set "folded-surface" to "off")");
  EXPECT_EQ(Past({sheetModel()}).judge(with(sheetModel(), [](Model& model) { model.points[12][2] = 9; })), "");
}

TEST(DrasticChange, SaysEachKindOnce) {
  Past past({boxModel()});
  Model exported = mapped(boxModel(), [](Point at) { return Point{-100 * at[0], 100 * at[1], 100 * at[2]}; });
  exported.textures.clear();
  std::ranges::fill(exported.triangles.texture, noTexture);
  EXPECT_EQ(
      past.judge(exported),
      "3:1 warning drastic-change: the model is 100 times larger than before: 4000 across, where it was 40\n"
      "3:1 warning drastic-change: the model has lost its textures: 12 triangles had one, and now none has\n"
      "3:1 warning drastic-change: the model is inside out: it was mirrored, and its triangles kept their winding");
  EXPECT_EQ(past.judge(with(boxModel(), [](Model& model) { std::ranges::fill(model.triangles.uvs, Uvs{}); })),
            "3:1 warning drastic-change: the model has lost its texture coordinates: all are now (0, 0)");
  EXPECT_EQ(past.judge(paddleModel()),
            "17:1 warning drastic-change: the model is no longer closed: it has 4 open edges, the first between points "
            "0 and 1 of triangle 1");
}

TEST(DrasticChange, PassesTheMendingOfAModelThatWasInsideOut) {
  EXPECT_EQ(Past({mapped(boxModel(), [](Point at) { return Point{-at[0], at[1], at[2]}; })}).judge(boxModel()), "");
}

TEST(OldFindings, StayOldWhenTheModelOrAPointMoves) {
  const Model tiled = with(withPointAt(paddleModel(), 2, 10), [](Model& model) { model.triangles.uvs[4][0] = 1.5F; });
  ASSERT_NE(Past().judge(tiled), "");
  Past past({tiled});
  EXPECT_EQ(past.judge(mapped(tiled, [](Point at) { return Point{at[0] + 40, at[1], at[2]}; })), "");
  EXPECT_EQ(past.judge(mapped(tiled, [](Point at) { return Point{-3 * at[1], 3 * at[0], 3 * at[2]}; })), "");
  EXPECT_EQ(past.judge(with(tiled, [](Model& model) { model.points[1][2] = model.points[2][2] = -2; })), "");
  EXPECT_NE(past.judge(with(tiled, [](Model& model) { model.triangles.uvs[5][0] = 1.5F; })), "");
}

TEST(HonestEdits, ASymmetricModelMayBeTurnedOrMovedAlongItsGrid) {
  Past past({sheetModel()});
  const Model turned = mapped(sheetModel(), [](Point at) { return Point{-at[1], at[0], 0}; });
  EXPECT_EQ(past.judge(turned), "");
  EXPECT_EQ(past.judge(with(turned, [](Model& model) { model.points[7][2] = 0.25F; })), "");
  EXPECT_EQ(past.judge(mapped(sheetModel(), [](Point at) { return Point{at[0] + 1, at[1], 0}; })), "");
  EXPECT_EQ(past.judge(mapped(sheetModel(), [](Point at) { return Point{at[0] > 0 ? 2 * at[0] : at[0], at[1], 0}; })),
            "");
}

}  // namespace
}  // namespace neurosis::unit
