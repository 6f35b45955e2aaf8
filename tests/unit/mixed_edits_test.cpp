// Commits that do more than one thing.
#include "edit_support.hpp"
#include "neurosis/matching.hpp"

namespace neurosis::unit {
namespace {

/// A sheet whose heights all differ.
Model hillModel() {
  return mapped(sheetModel(), [](Point at) { return Point{at[0], at[1], 0.1F * at[0] * at[0] + 0.03F * at[1]}; });
}

/// Each point but the first has gone a little way of its own.
Model sculptedHill() {
  Model hill = hillModel();
  for (std::size_t point = 1; point < hill.points.size(); ++point) {
    const auto angle = static_cast<float>(point * point);
    hill.points[point][0] += 0.2F * std::cos(angle);
    hill.points[point][2] += 0.2F * std::sin(angle);
  }
  return hill;
}

Model withFirstPointCutOff(Model model) {
  Model cut;
  cut.points.assign(model.points.begin() + 1, model.points.end());
  for (const auto& [a, b, c] : std::span(model.triangles.corners).subspan(1)) {
    cut.triangles.add({.corners = {a - 1, b - 1, c - 1}});
  }
  return cut;
}

TEST(MixedEdits, ASculptedModelIsPairedByLine) {
  const Model sculpted = sculptedHill();
  const Matching matching = match(hillModel(), sculpted);
  EXPECT_TRUE(matching.isSculpted);
  EXPECT_EQ(matching.triangles.later[31], 31U);
  EXPECT_EQ(matching.places.later[0], 0U);
  EXPECT_EQ(matching.unchanged, 0U);
  EXPECT_EQ(Past({hillModel()}).judge(sculpted), "");
}

TEST(MixedEdits, ASculptedModelMayGainOrLoseTrianglesAndGetOtherUvs) {
  Model cut = with(sculptedHill(), [](Model& model) { model.triangles = {}; });
  const Model whole = hillModel();
  for (Index triangle = 0; triangle < whole.triangles.size(); ++triangle) {
    if (triangle != 3 && triangle != 20) {
      cut.triangles.add({.corners = whole.triangles.corners[triangle], .uvs = {0, 0, 1, 0, 0, 1}});
    }
  }
  const Matching lost = match(whole, cut);
  EXPECT_TRUE(lost.isSculpted);
  EXPECT_EQ(lost.triangles.later[3], unpaired);
  EXPECT_EQ(lost.triangles.later[31], 29U);
  const Matching gained = match(cut, whole);
  EXPECT_TRUE(gained.isSculpted);
  EXPECT_EQ(gained.triangles.earlier, lost.triangles.later);

  const Model torn = with(cut, [](Model& model) { model.triangles.corners[10][0] = 24; });
  EXPECT_FALSE(match(whole, torn).isSculpted);
  EXPECT_NE(Past({whole}).judge(torn).find("error torn-surface"), std::string::npos);
}

TEST(MixedEdits, AMotionOrAnExchangeOfLinesIsNoSculpting) {
  EXPECT_FALSE(
      match(hillModel(), mapped(hillModel(), [](Point at) { return Point{at[0] + 3, at[1], at[2]}; })).isSculpted);
  EXPECT_FALSE(
      match(hillModel(), with(sculptedHill(), [](Model& model) { std::swap(model.points[6], model.points[7]); }))
          .isSculpted);
}

TEST(MixedEdits, FindsLinesThatWereSortedWhileTheirPointsMoved) {
  const Model moved = warped(hillModel());
  const Model sorted =
      with(moved, [](Model& model) { std::ranges::sort(model.points, {}, [](const Point& at) { return at[2]; }); });
  const Pairing points = pairByArrangement({}, hillModel(), sorted);
  EXPECT_EQ(sorted.points[points.later[12]], moved.points[12]);
  EXPECT_NE(Past({hillModel()}).judge(sorted).find("error shifted-references: the points were put in another order"),
            std::string::npos);
}

TEST(MixedEdits, FindsAShiftAfterAnHonestRenumbering) {
  Past past({hillModel()});
  const Model cut = withFirstPointCutOff(hillModel());
  const Model meant = withPointAt(cut, 12, 31);
  const Model written = with(meant, [&](Model& model) {
    for (std::size_t triangle = 0; triangle < 31; ++triangle) {
      model.triangles.corners[triangle][0] = cut.triangles.corners[triangle][0];
    }
  });
  EXPECT_EQ(past.judge(meant).find("error"), std::string::npos);
  EXPECT_NE(past.judge(written).find("error shifted-references"), std::string::npos);
  EXPECT_EQ(past.fixed(write(written), Safety::Safe), write(written));
}

TEST(MixedEdits, AShiftUnderAMirroringHasNoSafeFix) {
  const Model mirrored = withPointAt(mapped(paddleModel(), [](Point at) { return Point{at[2], at[1], at[0]}; }), 0);
  Past past({paddleModel()});
  EXPECT_NE(past.judge(mirrored).find("error shifted-references"), std::string::npos);
  EXPECT_EQ(past.fixed(write(mirrored), Safety::Safe), write(mirrored));
}

TEST(MixedEdits, AShiftHasNoSafeFixWhereAnAppendedPointMayHaveTakenOverTheLast) {
  const Model replaced = with(hillModel(), [](Model& model) {
    model.points.push_back({2.1F, 2.1F, 0.5F});
    model.triangles.corners[31][1] = 25;
  });
  const Model written = withPointAt(replaced, 5);
  Past past({hillModel()});
  EXPECT_NE(past.judge(written).find("error shifted-references: a point was inserted at 5"), std::string::npos);
  EXPECT_EQ(past.fixed(write(written), Safety::Safe), write(written));
}

TEST(MixedEdits, LinesThatChangedPlacesHaveASafeFixOnlyIfTheirPointsStayed) {
  const Model exchanged = with(hillModel(), [](Model& model) { std::swap(model.points[6], model.points[17]); });
  const Model nudged = with(exchanged, [](Model& model) { model.points[6][2] += 0.0005F; });
  Past past({hillModel()});
  EXPECT_NE(past.fixed(write(exchanged), Safety::Safe), write(exchanged));
  EXPECT_NE(past.judge(nudged).find("error shifted-references: points 6 and 17 changed places"), std::string::npos);
  EXPECT_EQ(past.fixed(write(nudged), Safety::Safe), write(nudged));
}

/// A box at each of these heights, in this order.
Model stackOfBoxes(std::initializer_list<float> heights) {
  const Model box = boxModel();
  Model stack;
  for (const float height : heights) {
    const auto first = static_cast<std::int32_t>(stack.points.size());
    for (const auto& [x, y, z] : box.points) {
      stack.points.push_back({x, y + height, z});
    }
    for (const auto& [a, b, c] : box.triangles.corners) {
      stack.triangles.add({.corners = {first + a, first + b, first + c}});
    }
  }
  return stack;
}

TEST(MixedEdits, PartsInAnotherOrderAreNoRemovedPoints) {
  const Model replaced = with(stackOfBoxes({0, 50, 20}), [](Model& model) {
    const auto [x, y, z] = model.points[8];
    model.points.push_back({x + 1, y + 1, z + 1});
    for (Corners& corners : model.triangles.corners) {
      std::ranges::replace(corners, 8, 24);
    }
  });
  EXPECT_EQ(Past({stackOfBoxes({0, 20, 50})}).judge(replaced).find("error"), std::string::npos);
}

TEST(MixedEdits, FindsExchangedNumbersBesideARemoval) {
  const Model exchanged = with(withFirstPointCutOff(hillModel()), [](Model& model) {
    for (Corners& corners : model.triangles.corners) {
      std::ranges::transform(corners, corners.begin(),
                             [](std::int32_t point) { return point == 6 || point == 17 ? 23 - point : point; });
    }
  });
  EXPECT_NE(Past({hillModel()}).judge(exchanged).find("point numbers were exchanged, such as 6 for 17"),
            std::string::npos);
}

}  // namespace
}  // namespace neurosis::unit
