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
