#include <cmath>
#include <numbers>

#include "neurosis/writer.hpp"
#include "support.hpp"

namespace neurosis::unit {
namespace {

std::size_t countOf(const LintResult& result, std::size_t rule) {
  const auto tally = std::ranges::find(result.tallies, rule, &RuleTally::rule);
  return tally == result.tallies.end() ? 0 : tally->total();
}

Settings exampleSettings(std::size_t rule) {
  Settings settings = settingsWith({allRules()[rule]->name});
  for (const Rule::Setting& setting : allRules()[rule]->exampleSettings) {
    settings.setOption(rule, setting.option, setting.value);
  }
  return settings;
}

LintResult lintExample(Document document, const Example& example, const Settings& settings) {
  ExampleFolder folder;
  const Document earlier = read(example.earlier);
  const EarlierVersion version{earlier, settings, folder};
  return lint(std::move(document), settings, folder, {.earlier = {&version, example.earlier.empty() ? 0U : 1U}});
}

TEST(Registry, EachBadExampleHasItsFindingAndEachGoodOneNone) {
  for (std::size_t index = 0; index < allRules().size(); ++index) {
    const Rule& rule = *allRules()[index];
    SCOPED_TRACE(rule.name);
    const Settings settings = exampleSettings(index);
    const bool isTooLarge = rule.name == nameOf(FormatRule::TooLarge);
    EXPECT_EQ(
        countOf(lintExample(isTooLarge ? refuseTooLarge(fileSizeLimit) : read(rule.bad.model), rule.bad, settings),
                index),
        1U);
    EXPECT_EQ(findingsIn(rule.good.model, settings), "");
    EXPECT_TRUE(lintExample(read(rule.good.model), rule.good, settings).findings.empty());
  }
}

TEST(Registry, EachRuleThatListsAFixMendsItsBadExample) {
  ExampleFolder folder;
  for (std::size_t index = 0; index < allRules().size(); ++index) {
    const Rule& rule = *allRules()[index];
    // Its example is a damaged line, and its fix is for pasted ones.
    if (rule.name == nameOf(FormatRule::Syntax)) {
      continue;
    }
    const FixResult result = fix(rule.bad.model, exampleSettings(index), folder, {.gather = Safety::Unsafe});
    EXPECT_EQ(result.fixed[index], rule.fix.empty() ? 0U : 1U) << rule.name;
    EXPECT_TRUE(rule.fix.empty() || result.remaining.findings.empty()) << rule.name;
  }
}

TEST(Registry, HasEveryFormatRuleWithTextThatGitHubTakes) {
  for (const std::string_view name : formatRuleNames) {
    EXPECT_EQ(allRules()[findRule(name).value()]->scope, Rule::Scope::Format);
  }
  for (const Rule* rule : allRules()) {
    EXPECT_LT(rule->explanation.size(), 1024U) << rule->name;
  }
}

/// Points are on lines 5 and up, and triangles start two lines after the last.
std::string meshOf(std::initializer_list<Point> points, std::initializer_list<Corners> triangles) {
  Model model;
  model.points.assign(points);
  for (const Corners& corners : triangles) {
    model.triangles.add({.corners = corners});
  }
  return write(model);
}

constexpr std::initializer_list<Point> cornerPoints{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

TEST(MeshRules, TheMinorityIsFlippedAndOnATieTheLater) {
  EXPECT_EQ(findingsIn(meshOf(cornerPoints, {{0, 1, 2}, {0, 1, 3}, {0, 3, 2}})), "flipped-triangle:10");
  EXPECT_EQ(findingsIn(meshOf(cornerPoints, {{0, 1, 2}, {0, 1, 3}})), "flipped-triangle:11");
}

TEST(MeshRules, ADoubleSidedFaceIsNoFault) {
  const Settings settings = settingsWith({"hole", "non-manifold-edge", "inside-out"});
  EXPECT_EQ(findingsIn(meshOf(cornerPoints, {{0, 1, 2}, {0, 2, 1}, {0, 1, 3}, {0, 3, 1}}), settings), "");
}

TEST(MeshRules, ADuplicateIsLeftOutOfTheEdgeRules) {
  const std::string text = meshOf(cornerPoints, {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}, {2, 3, 1}});
  EXPECT_EQ(findingsIn(text, settingsWith({"hole", "non-manifold-edge", "inside-out"})), "duplicate-triangle:14");
}

TEST(MeshRules, AStripWithAHalfTwistCountsOnce) {
  const std::string text = meshOf({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}},
                                  {{0, 1, 2}, {1, 2, 3}, {2, 3, 4}, {3, 4, 0}, {4, 0, 1}});
  EXPECT_EQ(findingsIn(text, settingsWith({"hole"})), "flipped-triangle:11 hole:11");
}

TEST(MeshRules, DegenerateGoesByShapeNotSize) {
  EXPECT_EQ(findingsIn(meshOf({{0, 0, 0}, {1e-20F, 0, 0}, {0, 1e-20F, 0}}, {{0, 1, 2}})), "");
  EXPECT_EQ(findingsIn(meshOf({{0, 0, 0}, {1000, 0, 0}, {500, 0.0011F, 0}}, {{0, 1, 2}})), "");
  EXPECT_EQ(findingsIn(meshOf({{0, 0, 0}, {1000, 0, 0}, {500, 0.0009F, 0}}, {{0, 1, 2}})), "degenerate-triangle:9");
}

TEST(MeshRules, WaitForAWholeModelButNotForCommas) {
  const std::string spare = withLines(withLines(paddle(), 15, "8 0,5 0 0\n"), 3, "1 9 10\n");
  EXPECT_EQ(findingsIn(spare), "unused-point:15 decimal-comma:15");
  EXPECT_EQ(findingsIn(withLines(spare, 16, "0 0 -1 5 4 9 0 0 0 0 0 0\n")),
            "decimal-comma:15 mesh-index:16 point-reference:16");
}

TEST(MeshRules, ALimitRoundsAsTheFileDoes) {
  Settings settings;
  settings.setOption(findRule("uv-range").value(), "max", 1.1);
  EXPECT_EQ(findingsIn(replacedAll(paddle(), "0.750000", "1.100000"), settings), "");
  settings = settingsWith({"budget"});
  settings.setOption(findRule("budget").value(), "extent", 0.1);
  EXPECT_EQ(findingsIn(meshOf({{0.3F, 0, 0}, {0.4F, 0, 0}, {0.3F, 0.1F, 0}}, {{0, 1, 2}}), settings), "");
  EXPECT_EQ(findingsIn(meshOf({{0.3F, 0, 0}, {0.400001F, 0, 0}, {0.3F, 0.1F, 0}}, {{0, 1, 2}}), settings), "budget:1");
}

/// Large enough for several blocks and buckets, and for quadratic time to be noticed as a hang.
TEST(MeshRules, CountExactlyOnCrowdedPointsAndEdges) {
  constexpr std::int32_t size = 100000;
  Model fan;
  fan.points = {{0, 0, 0}, {0, 0, 1}};
  Model book = fan;
  for (std::int32_t spoke = 0; spoke < size; ++spoke) {
    const double angle = 2 * std::numbers::pi * spoke / size;
    fan.points.push_back({static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle)), 0});
    const std::int32_t next = 2 + (spoke + 1) % size;
    fan.triangles.add({.corners = spoke % 1000 == 0 ? Corners{0, next, 2 + spoke} : Corners{0, 2 + spoke, next}});
    book.triangles.add({.corners = {0, 1, 2 + spoke / 2}});
  }
  book.points = fan.points;
  MeshAnalysis ofFan(fan, 2);
  EXPECT_EQ(ofFan.flippedTriangles().size(), 100U);
  EXPECT_EQ(ofFan.openEdges().size(), 100000U);
  EXPECT_TRUE(ofFan.unusedPoints().contains(1));
  MeshAnalysis ofBook(book, 2);
  EXPECT_EQ(ofBook.duplicateTriangles().size(), 50000U);
  ASSERT_EQ(ofBook.crowdedEdges().size(), 1U);
  EXPECT_EQ(ofBook.crowdedEdges()[0].triangles.size(), 50000U);
}

}  // namespace
}  // namespace neurosis::unit
