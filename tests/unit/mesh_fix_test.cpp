// Which findings are mended, and that no mesh gets worse by it.
#include "neurosis/preview.hpp"
#include "neurosis/writer.hpp"
#include "support.hpp"

namespace neurosis::unit {
namespace {

/// Triangle 3 has no area, and joins the long edge of triangle 0 to the short edges of triangles 1 and 2.
constexpr std::string_view sealedSeam = R"(0.5
1 5 4
crate.png
0 0 4 0
1 8 4 0
2 4 8 0
3 4 0 0
4 2 4 0
0 0 7 0 1 2 0 0.5 1 0.5 0.5 1
1 -1 0 0 3 4 0 0 0 0 0 0
2 -1 0 4 3 1 0 0 0 0 0 0
3 -1 0 1 0 4 0 0 0 0 0 0
)";

/// Triangle 1 has no area, and alone uses point 4. No triangle uses point 3.
constexpr std::string_view twoFaults = R"(0.5
0 5 2
0 0 0 0
1 1 0 0
2 0 1 0
3 1 1 0
4 2 0 0
0 -1 0 0 1 2 0 0 0 0 0 0
1 -1 0 1 4 4 0 0 0 0 0 0
)";

std::string mended(std::string_view text, const Settings& settings = {}, LintOptions options = {}) {
  ExampleFolder folder;
  options.gather = Safety::Unsafe;
  const FixResult result = fix(text, settings, folder, options);
  return result.text ? *result.text : std::string(text);
}

std::string withoutTheDegenerate() {
  return withLines(withLines(withLines(std::string(twoFaults), 9, ""), 7, ""), 2, "0 4 1\n");
}

TEST(MeshFixes, TheLongEdgeOfASeamIsTurnedAndTheTextureStaysInPlace) {
  const std::string turned = withLines(withLines(std::string(sealedSeam), 12, "3 0 7 4 1 2 0.250000 0.5 1 0.5 0.5 1\n"),
                                       9, "0 0 7 0 4 2 0 0.5 0.250000 0.5 0.5 1\n");
  EXPECT_EQ(mended(sealedSeam), turned);
  EXPECT_EQ(findingsIn(turned), "");
}

/// Points 0 to `steps` lie on a line, with a triangle below each step and a fan without area above them.
std::string longSeam(int steps, bool hasTop) {
  Model model;
  for (int point = 0; point <= steps; ++point) {
    model.points.push_back({static_cast<float>(point), 0, 0});
  }
  model.points.push_back({0, -static_cast<float>(steps), 0});
  model.points.push_back({-static_cast<float>(steps), static_cast<float>(steps), 0});
  for (int point = 0; point < steps; ++point) {
    model.triangles.add({.corners = {point + 1, point, steps + 1}});
    if (point > 0) {
      model.triangles.add({.corners = {0, point, point + 1}});
    }
  }
  model.triangles.add({.corners = {hasTop ? 0 : steps + 1, hasTop ? steps : 0, steps + 2}});
  return write(model);
}

TEST(MeshFixes, ASeamOrRimOfAnyLengthIsMendedInOneRun) {
  constexpr int steps = 1500;
  for (const bool hasTop : {true, false}) {
    const std::string fixed = mended(longSeam(steps, hasTop));
    const Model model = read(fixed).model;
    EXPECT_EQ(model.triangles.size(), hasTop ? 2 * steps : steps + 1);
    EXPECT_EQ(findingsIn(fixed), "");
  }
}

TEST(MeshFixes, ASeamOfSeparatePointsStaysSealed) {
  const std::string apart = withLines(
      withLines(withLines(std::string(sealedSeam), 9, "0 0 7 5 6 2 0 0.5 1 0.5 0.5 1\n"), 9, "5 0 4 0\n6 8 4 0\n", 0),
      2, "1 7 4\n");
  ExampleFolder folder;
  EXPECT_EQ(findingsIn(apart), "degenerate-triangle:14");
  EXPECT_FALSE(lint(apart, {}, folder).findings.at(0).fix);
  EXPECT_EQ(mended(apart), apart);
}

TEST(MeshFixes, TwoPointsInOnePlaceAreMergedToCloseASlit) {
  const std::string head = "0 0 0 0\n1 0 4 0\n2 -4 0 0\n3 4 0 0\n";
  const std::string left = "0 -1 0 0 1 2 0 0 0 0 0 0\n";
  EXPECT_EQ(mended("0.5\n0 5 3\n" + head + "4 0 0 0\n" + left + "1 -1 0 4 3 1 0 0 0 0 0 0\n2 -1 0 0 4 1 0 0 0 0 0 0\n"),
            "0.5\n0 4 2\n" + head + left + "1 -1 0 0 3 1 0 0 0 0 0 0\n");
}

TEST(MeshFixes, NoneIsOfferedThatWouldSplitATiledTriangle) {
  ExampleFolder folder;
  const auto isOffered = [&](const std::string& text) {
    return lint(text, {}, folder).findings.back().fix.has_value();
  };
  EXPECT_FALSE(isOffered(replacedAll(std::string(sealedSeam), "0.5 1\n", "0.5 3\n")));
  // Only one of the two parts reaches past the texture's edge.
  EXPECT_TRUE(isOffered(replacedAll(std::string(sealedSeam), "0.5 1 0.5", "0.5 1.5 0.5")));
}

TEST(MeshFixes, OneThatAddsAFindingIsHeldBackAndTheOthersAreMade) {
  // Triangle 0 would be split next to its corner, which makes a second sliver.
  const std::string narrow = withLines(std::string(sealedSeam), 8, "4 0.015625 4 0\n");
  const std::string more = withLines(narrow, 2, "1 5 5\n") + "4 -1 0 1 1 3 0 0 0 0 0 0\n";
  ExampleFolder folder;
  const FixResult result =
      fix(more, settingsWith({"sliver-triangle"}, Level::Error), folder, {.gather = Safety::Unsafe});
  ASSERT_TRUE(result.text);
  EXPECT_EQ(*result.text, narrow);
  ASSERT_EQ(result.remaining.findings.size(), 2);
  EXPECT_FALSE(result.remaining.findings[1].fix);
}

TEST(MeshFixes, WhatIsLeftBehindGoesEvenIfItsRuleIsOff) {
  EXPECT_EQ(mended(twoFaults, settingsWith({"unused-point"}, Level::Off)), withoutTheDegenerate());
}

TEST(MeshFixes, ExcusedAndOldFindingsStay) {
  std::vector<Excuse> excuses(allRules().size());
  ExampleFolder folder;
  for (const Sighting& sighting : lint(twoFaults, {}, folder, {.recordsSightings = true}).sightings) {
    if (allRules()[sighting.rule]->name == "unused-point") {
      excuses[sighting.rule].identities.push_back(sighting.identity);
    }
  }
  EXPECT_EQ(mended(twoFaults, {}, {.excuses = excuses}), withoutTheDegenerate());
  const std::string old = withoutTheDegenerate();
  const Document document = read(old);
  const Settings settings;
  const std::array earlier{EarlierVersion{document, settings, folder}};
  EXPECT_EQ(mended(twoFaults, settings, {.earlier = earlier}), old);
}

TEST(MeshFixes, RespellingATextureLeavesNothingBehind) {
  const std::string unused = withLines(paddle(), 3, "2 8 10\n\npaddle.bmp\nCrate.png\n", 3);
  EXPECT_EQ(mended(unused, settingsWith({"unused-texture"}, Level::Off)), replacedAll(unused, "Crate", "crate"));
}

TEST(MeshFixes, OneFindingIsMendedWithWhatItLeavesBehind) {
  ExampleFolder folder;
  const auto afterFixOf = [&](std::string_view text, std::size_t finding) {
    const FixPreview preview = previewFix(text, {}, folder, {}, lint(text, {}, folder).findings.at(finding));
    return preview.text ? *preview.text : "";
  };
  EXPECT_EQ(afterFixOf(twoFaults, 1), withoutTheDegenerate());
  const std::string spare = withLines(withLines(paddle(), 15, "8 1 1 1\n9 2 2 2\n", 0), 3, "1 10 10\n");
  EXPECT_EQ(afterFixOf(spare, 0), withLines(withLines(paddle(), 15, "8 2 2 2\n", 0), 3, "1 9 10\n"));
  EXPECT_EQ(afterFixOf(spare, 1), withLines(withLines(paddle(), 15, "8 1 1 1\n", 0), 3, "1 9 10\n"));
}

TEST(MeshFixes, AModelThatListsEveryFaceTwiceIsOneFindingWithOneFix) {
  std::string doubled = withLines(paddle(), 3, "1 8 20\n");
  for (int line = 16; line <= 25; ++line) {
    doubled += '1' + lineOf(paddle(), line);
  }
  ExampleFolder folder;
  const LintResult result = lint(doubled, {}, folder);
  ASSERT_EQ(result.findings.size(), 1);
  EXPECT_EQ(result.findings[0].standsFor, 10);
  EXPECT_EQ(result.tallies.at(0).folded, 9);
  EXPECT_EQ(result.findings[0].diagnostic.message,
            "the model lists every face twice: 10 of its 20 triangles repeat an earlier one");
  const FixPreview preview = previewFix(doubled, {}, folder, {}, result.findings[0]);
  EXPECT_EQ(preview.text ? *preview.text : "", paddle());
}

TEST(Deletion, TakesThePointsTrianglesAndLeavesTheTexturesWithoutOne) {
  const Document document = read(sealedSeam);
  const auto without = [&](Section section, std::vector<Index> records) {
    return rewrite(document, deletionOf(document.model, section, records));
  };
  EXPECT_EQ(without(Section::Points, {0, 2}),
            "0.5\n1 3 1\ncrate.png\n0 8 4 0\n1 4 0 0\n2 2 4 0\n0 -1 0 2 1 0 0 0 0 0 0 0\n");
  EXPECT_EQ(without(Section::Textures, {0}),
            withLines(replacedAll(std::string(sealedSeam), "0 0 7", "0 -1 7"), 2, "0 5 4\n", 2));
}

}  // namespace
}  // namespace neurosis::unit
