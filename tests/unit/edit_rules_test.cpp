#include <list>

#include "neurosis/writer.hpp"
#include "support.hpp"

namespace neurosis::unit {
namespace {

Model paddleModel() {
  return read(paddle()).model;
}

/// The paddle with its open side closed.
Model boxModel() {
  Model box = paddleModel();
  box.triangles.add({0, 0, {0, 2, 3}, {0, 0, 1, 0, 1, 1}});
  box.triangles.add({0, 0, {3, 1, 0}, {1, 1, 0, 1, 0, 0}});
  return box;
}

/// A flat, regular sheet of 5 by 5 points without UVs, where much looks the same after a shift or a turn.
Model sheetModel() {
  Model sheet;
  for (std::int32_t point = 0; point < 25; ++point) {
    const std::int32_t row = point / 5;
    sheet.points.push_back({static_cast<float>(point % 5 - 2), static_cast<float>(row - 2), 0});
    if (point % 5 < 4 && row < 4) {
      sheet.triangles.add({.corners = {point, point + 1, point + 5}});
      sheet.triangles.add({.corners = {point + 1, point + 6, point + 5}});
    }
  }
  return sheet;
}

Model with(Model model, const std::function<void(Model&)>& edit) {
  edit(model);
  return model;
}

Model mapped(Model model, const std::function<Point(Point)>& map) {
  std::ranges::transform(model.points, model.points.begin(), map);
  return model;
}

Model withPointAt(Model model, std::int32_t at, std::size_t trianglesUpdated = 0) {
  model.points.insert(model.points.begin() + at, {0.5F, 1.5F, 3});
  for (Corners& corners : std::span(model.triangles.corners).first(trianglesUpdated)) {
    std::ranges::transform(corners, corners.begin(),
                           [&](std::int32_t point) { return point < at ? point : point + 1; });
  }
  return model;
}

/// The earlier versions of a model, one for each parent.
class Past {
 public:
  explicit Past(std::initializer_list<Model> parents = {}) {
    for (const Model& model : parents) {
      versions_.push_back({documents_.emplace_back(read(texts_.emplace_back(write(model)))), settings, folder_});
    }
  }

  /// "line:column level rule: message" for each new finding but those of references out of range, with their help.
  std::string judge(const std::string& text, bool withHelp = false) {
    std::string report;
    for (const Finding& finding : lint(text, settings, folder_, {.earlier = versions_}).findings) {
      const Rule& rule = *allRules()[finding.rule];
      const Position at = positionOf(text, finding.diagnostic.span.begin);
      if (rule.scope != Rule::Scope::Format) {
        report += (report.empty() ? "" : "\n") + std::to_string(at.line) + ":" + std::to_string(at.column) + " " +
                  std::string(nameOf(finding.level)) + " " + std::string(rule.name) + ": " +
                  finding.diagnostic.message + (withHelp ? " | " + finding.diagnostic.help : "");
      }
    }
    return report;
  }
  std::string judge(const Model& model, bool withHelp = false) { return judge(write(model), withHelp); }

  std::string fixed(const std::string& text, Safety safety) {
    const FixResult result = fix(text, settings, folder_, {.gather = safety, .earlier = versions_});
    return result.text ? *result.text : text;
  }

  Settings settings;

 private:
  ExampleFolder folder_;
  std::list<std::string> texts_;
  std::list<Document> documents_;
  std::vector<EarlierVersion> versions_;
};

TEST(ShiftedReferences, NamesAnInsertedPointAndQuietsTheOtherRules) {
  Past past({paddleModel()});
  const Model shifted = withPointAt(paddleModel(), 5);
  EXPECT_EQ(past.judge(shifted, true),
            "13:1 error shifted-references: a point was inserted at 5, and 10 triangles still use the old numbers | "
            "in those triangles, add 1 to each point number from 5 up; "
            R"(if the change is meant, set "shifted-references" to "warning")");
  EXPECT_EQ(past.fixed(write(shifted), Safety::Safe), write(withPointAt(paddleModel(), 5, 10)));
}

TEST(ShiftedReferences, MendsOnlyWhatWasNotUpdatedByHand) {
  Past past({paddleModel()});
  Model half = withPointAt(paddleModel(), 5, 8);
  half.triangles.corners[8][0] = 8;
  EXPECT_EQ(past.judge(half),
            "13:1 error shifted-references: a point was inserted at 5, and 2 triangles still use the old numbers");
  EXPECT_EQ(past.fixed(write(half), Safety::Safe), write(withPointAt(paddleModel(), 5, 10)));
}

TEST(ShiftedReferences, IsFoundOnARegularGridAndInAMovedModel) {
  Past past({sheetModel()});
  const std::string message =
      "6:1 error shifted-references: a point was inserted at 0, and 32 triangles still use the old numbers";
  EXPECT_EQ(past.judge(withPointAt(sheetModel(), 0)), message);
  EXPECT_EQ(past.fixed(write(withPointAt(sheetModel(), 0)), Safety::Safe), write(withPointAt(sheetModel(), 0, 32)));
  EXPECT_EQ(past.judge(withPointAt(mapped(sheetModel(), [](Point at) { return Point{at[0], at[1], 7}; }), 0)), message);
}

TEST(ShiftedReferences, IsFoundInTheMiddleOfASmallModelThatWasMoved) {
  const Model moved = mapped(paddleModel(), [](Point at) { return Point{at[0] + 20, at[1], at[2]}; });
  EXPECT_EQ(Past({paddleModel()}).judge(withPointAt(moved, 4)),
            "12:1 error shifted-references: a point was inserted at 4, and 10 triangles still use the old numbers");
}

TEST(ShiftedReferences, ExplainsTheBadReferencesAfterARemoval) {
  const Model removed = with(paddleModel(), [](Model& model) { model.points.erase(model.points.begin() + 2); });
  Past used({paddleModel()});
  EXPECT_EQ(used.judge(removed, true),
            "9:1 error shifted-references: point 2 was removed, and 10 triangles still use the old numbers | "
            "put the old point 2 back, or remove the triangles that used it and update the others; "
            R"(if the change is meant, set "shifted-references" to "warning")");
  EXPECT_EQ(used.fixed(write(removed), Safety::Unsafe), write(removed));

  const Model withSpare = withPointAt(paddleModel(), 2, 10);
  const Model tidied = with(withSpare, [](Model& model) { model.points.erase(model.points.begin() + 2); });
  EXPECT_EQ(Past({withSpare}).fixed(write(tidied), Safety::Safe), write(paddleModel()));
}

TEST(ShiftedReferences, NamesLinesThatChangedPlaces) {
  EXPECT_EQ(Past({paddleModel()})
                .judge(with(paddleModel(), [](Model& model) { std::swap(model.points[1], model.points[6]); })),
            "13:1 error shifted-references: points 1 and 6 changed places, and 6 triangles still use the old numbers");
}

TEST(ShiftedReferences, TellsAnInsertedTextureFromRetexturing) {
  Past past({paddleModel()});
  Model model = with(paddleModel(), [](Model& one) { one.textures.insert(one.textures.begin(), "crate.png"); });
  EXPECT_EQ(past.judge(model),
            "6:1 error shifted-references: a texture was inserted at 0, and 10 triangles still use the old numbers");
  std::fill_n(model.triangles.texture.begin(), 8, 1);
  EXPECT_EQ(past.judge(model), "");
}

TEST(ShiftedReferences, IsGuessedFromTheFileAloneWithAnUnsafeFix) {
  Past none;
  const std::string shifted = write(withPointAt(paddleModel(), 3));
  EXPECT_EQ(none.judge(shifted),
            "11:1 error shifted-references: a point seems to have been inserted at 3, and 10 triangles still use the "
            "old numbers");
  EXPECT_EQ(none.fixed(shifted, Safety::Safe), shifted);
  EXPECT_EQ(none.fixed(shifted, Safety::Unsafe), write(paddleModel()));
  EXPECT_EQ(none.judge(withPointAt(paddleModel(), 8)), "15:1 warning unused-point: no triangle uses point 8");
  EXPECT_EQ(Past({withPointAt(paddleModel(), 3)}).judge(shifted + "\n"), "");
}

TEST(ShiftedReferences, InAMergeIsNewOnlyIfNoBranchHadIt) {
  const Model shifted = withPointAt(paddleModel(), 5);
  EXPECT_EQ(Past({paddleModel(), shifted}).judge(shifted), "");

  // One branch inserts a point and updates the triangles. The other adds two with the numbers that it knows.
  const Model inserted = withPointAt(paddleModel(), 1, 10);
  const Model merged = withPointAt(boxModel(), 1, 10);
  Past branches({inserted, boxModel()});
  EXPECT_EQ(branches.judge(merged),
            "9:1 error shifted-references: a point was inserted at 1, and 2 triangles still use the old numbers");
  EXPECT_EQ(branches.fixed(write(merged), Safety::Safe), write(withPointAt(boxModel(), 1, 12)));
}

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
