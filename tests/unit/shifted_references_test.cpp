#include "edit_support.hpp"

namespace neurosis::unit {
namespace {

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

TEST(ShiftedReferences, HasNoSafeFixWherePointsWereAddedAndTrianglesRemoved) {
  Past past({boxModel()});
  const std::string shifted = write(withPointAt(paddleModel(), 5));
  EXPECT_EQ(past.fixed(shifted, Safety::Safe), shifted);
  EXPECT_EQ(past.fixed(shifted, Safety::Unsafe), write(paddleModel()));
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

TEST(ShiftedReferences, IsFoundWhereEveryPointMovedToo) {
  for (const Model& before : {paddleModel(), sheetModel(), unwelded(sheetModel())}) {
    Past past({before});
    EXPECT_EQ(past.judge(warped(before)), "");
    const std::string shifted = write(withPointAt(warped(before), 4));
    EXPECT_NE(past.judge(shifted).find("shifted-references: a point seems to have been inserted at 4,"),
              std::string::npos);
    EXPECT_EQ(past.fixed(shifted, Safety::Safe), shifted);
    EXPECT_EQ(past.fixed(shifted, Safety::Unsafe), write(warped(before)));
  }
}

TEST(ShiftedReferences, FindsTwoInsertionsAndARemovalAmongMovedPoints) {
  Past past({sheetModel()});
  const Model moved = warped(sheetModel());
  EXPECT_EQ(past.fixed(write(withPointAt(withPointAt(moved, 17), 6)), Safety::Unsafe), write(moved));
  const Model removed = with(moved, [](Model& model) { model.points.erase(model.points.begin() + 7); });
  EXPECT_NE(past.judge(removed).find("point 7 was removed"), std::string::npos);
}

TEST(ShiftedReferences, IsFoundAfterAnotherInsertionThatWasFollowed) {
  const Model first = withPointAt(sheetModel(), 11, 32);
  for (const std::int32_t at : {2, 13, 18}) {
    Past past({sheetModel()});
    const std::string shifted = write(withPointAt(first, at));
    EXPECT_EQ(past.fixed(shifted, Safety::Safe), shifted);
    EXPECT_EQ(past.fixed(shifted, Safety::Unsafe), write(sheetModel()));
    EXPECT_NE(past.judge(shifted).find("inserted at " + std::to_string(at) + ","), std::string::npos);
  }
}

TEST(ShiftedReferences, IsMendedWhereAPointIsShiftedOntoAnotherInItsPlace) {
  Model before = paddleModel();
  before.points.insert(before.points.end(), {before.points[6], {9, 9, 9}});
  Model shifted = withPointAt(withPointAt(withPointAt(before, 9), 0), 0);
  const std::string text = write(shifted);
  shifted.triangles = withPointAt(withPointAt(before, 0, 10), 0, 10).triangles;
  EXPECT_EQ(Past({before}).fixed(text, Safety::Safe), write(shifted));
}

TEST(ShiftedReferences, HasAnUnsafeFixWhereNewTrianglesMayGoByEitherNumbers) {
  Past past({paddleModel()});
  const Model byOldNumbers = withPointAt(boxModel(), 1);
  const Model byNewNumbers = with(withPointAt(boxModel(), 1, 12), [](Model& model) {
    std::ranges::copy(paddleModel().triangles.corners, model.triangles.corners.begin());
  });
  for (const std::string& text : {write(byOldNumbers), write(byNewNumbers)}) {
    EXPECT_EQ(past.fixed(text, Safety::Safe), text);
    EXPECT_EQ(past.fixed(text, Safety::Unsafe), write(boxModel()));
  }
}

TEST(ShiftedReferences, PassesTheEditThatUndoesOne) {
  for (const Model& sound : {paddleModel(), sheetModel(), withPointAt(sheetModel(), 25)}) {
    EXPECT_EQ(Past({withPointAt(sound, 3)}).judge(sound).find("error"), std::string::npos);
    EXPECT_EQ(Past({with(sound, [](Model& model) { std::swap(model.points[1], model.points[7]); })})
                  .judge(sound)
                  .find("error"),
              std::string::npos);
  }
  const Model spare = withPointAt(sheetModel(), 25);
  EXPECT_EQ(Past({with(spare, [](Model& model) { model.points.erase(model.points.begin() + 7); })})
                .judge(spare)
                .find("error"),
            std::string::npos);
}

Model inThreeTextures() {
  Model model = paddleModel();
  model.textures = {"paddle.bmp", "crate.png", "lid.png"};
  std::fill_n(model.triangles.texture.begin(), 6, 1);
  std::fill_n(model.triangles.texture.begin(), 3, 2);
  return model;
}

TEST(ShiftedReferences, PassesTheRemovalOfAnInsertedTexture) {
  Past past({with(inThreeTextures(), [](Model& model) { model.textures.insert(model.textures.begin(), "new.png"); })});
  past.settings.setLevel(findRule("texture-missing").value(), Level::Off);
  EXPECT_EQ(past.judge(inThreeTextures()), "");
}

TEST(ShiftedReferences, MendsAnInsertedTextureAboveOneThatIsListedTwice) {
  const Model twice = with(inThreeTextures(), [](Model& model) { model.textures[2] = model.textures[1]; });
  Model shifted = with(twice, [](Model& model) { model.textures.insert(model.textures.begin(), "new.png"); });
  const std::string text = write(shifted);
  std::ranges::for_each(shifted.triangles.texture, [](std::int32_t& texture) { ++texture; });
  EXPECT_EQ(Past({twice}).fixed(text, Safety::Safe), write(shifted));
}

TEST(ShiftedReferences, TakesExchangedTexturesForASlipOnlyInTheSameModel) {
  Past past({inThreeTextures()});
  Model exchanged = with(inThreeTextures(), [](Model& model) { std::swap(model.textures[0], model.textures[1]); });
  EXPECT_NE(past.judge(exchanged).find("textures 0 and 1 changed places"), std::string::npos);
  EXPECT_EQ(past.fixed(write(exchanged), Safety::Safe), write(exchanged));
  std::ranges::fill(exchanged.triangles.uvs, Uvs{0, 0, 0.5F, 0, 0, 0.5F});
  EXPECT_EQ(past.judge(exchanged).find("shifted-references"), std::string::npos);
}

TEST(ShiftedReferences, PassesAnExportWhoseLinesReadAsBeforeByChance) {
  Model longer = sheetModel();
  longer.points.push_back({9, 9, 0});
  longer.triangles.add(longer.triangles[0]);
  longer.triangles.corners[0] = {19, 25, 24};
  EXPECT_EQ(Past({unwelded(sheetModel())}).judge(warped(unwelded(longer))).find("error"), std::string::npos);
}

TEST(ShiftedReferences, NamesNumbersThatWereExchangedInTheTrianglesAlone) {
  const Model exchanged = with(paddleModel(), [](Model& model) {
    for (Corners& corners : model.triangles.corners) {
      std::ranges::transform(corners, corners.begin(),
                             [](std::int32_t point) { return point == 3 || point == 4 ? 7 - point : point; });
    }
  });
  Past past({paddleModel()});
  EXPECT_EQ(past.judge(exchanged),
            "11:1 error shifted-references: in 7 triangles, point numbers were exchanged, such as 3 for 4, and the "
            "points kept their lines");
  EXPECT_EQ(past.fixed(write(exchanged), Safety::Safe), write(paddleModel()));
  EXPECT_EQ(past.fixed(write(warped(exchanged)), Safety::Unsafe), write(warped(paddleModel())));
  EXPECT_EQ(Past({exchanged}).judge(paddleModel()), "");
}

TEST(ShiftedReferences, IsNotMadeByTheRepairOfNumbersOrCounts) {
  Past none;
  const auto numbered = [](const char* number, int line) { return number + lineOf(paddle(), line).substr(1); };
  EXPECT_EQ(none.fixed(withLines(paddle(), 10, numbered("4", 10) + numbered("3", 11), 2), Safety::Unsafe), paddle());
  EXPECT_EQ(none.fixed(withLines(paddle(), 10, lineOf(paddle(), 11) + lineOf(paddle(), 10), 2), Safety::Unsafe)
                .find("3 -20.000000 10.000000 10"),
            startOfLine(paddle(), 10));
  EXPECT_EQ(none.fixed(withLines(paddle(), 10, "3 25 -5 3\n", 0), Safety::Unsafe), paddle());
  const std::string twoTextures = withLines(paddle(), 5, "crate.png\n", 0);
  EXPECT_EQ(none.fixed(twoTextures, Safety::Unsafe), twoTextures);
}

TEST(ShiftedReferences, HasOneIdentityWithAndWithoutHistory) {
  const auto identityIn = [](Past&& past, const Model& model) { return past.sightings(model).at(0).identity; };
  const Model shifted = withPointAt(sheetModel(), 7);
  EXPECT_EQ(identityIn(Past(), shifted), identityIn(Past({sheetModel()}), shifted));
  EXPECT_NE(identityIn(Past(), shifted), identityIn(Past({shifted}), withPointAt(shifted, 3)));
}

}  // namespace
}  // namespace neurosis::unit
