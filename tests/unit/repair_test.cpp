// The repairs of copied lines, pasted models and merge conflicts.
#include "support.hpp"

namespace neurosis::unit {
namespace {

/// A model's text from its lines, with "|" between them. A triangle is given without its mesh and UVs, as
/// "number texture: points".
std::string modelOf(const std::string& lines) {
  std::string text = "0.5\n";
  std::istringstream all(lines);
  for (std::string line; std::getline(all, line, '|');) {
    text += line.find(':') == std::string::npos ? line + '\n' : replacedAll(line, ":", " 0") + " 0 0 1 0 0 1\n";
  }
  return text;
}

std::string repaired(const std::string& text, Safety upTo) {
  Settings formatOnly;
  for (std::size_t rule = 0; rule < allRules().size(); ++rule) {
    formatOnly.setLevel(rule, Level::Off);
  }
  ExampleFolder folder;
  const FixResult result = fix(text, formatOnly, folder, {.gather = upTo});
  return result.text ? *result.text : text;
}

void expectRepair(const std::string& lines, const std::string& expected) {
  for (const std::string_view ending : {"\n", "\r\n"}) {
    const std::string text = replacedAll(modelOf(lines), "\n", ending);
    EXPECT_EQ(repaired(text, Safety::Safe), text);
    EXPECT_EQ(repaired(text, Safety::Unsafe), replacedAll(modelOf(expected), "\n", ending));
  }
}

void expectNoRepair(const std::string& lines) {
  expectRepair(lines, lines);
}

std::string threePoints() {
  return "|0 0 0 0|1 1 0 0|2 0 1 0|";
}

TEST(Repair, ACountIsRaisedSafelyOnlyOverWhatTrianglesUse) {
  expectRepair("0 3 1" + threePoints() + "3 1 1 0|0 -1: 0 1 2", "0 4 1" + threePoints() + "3 1 1 0|0 -1: 0 1 2");
  const std::string unused = modelOf("1 3 1|a.png|b.png" + threePoints() + "0 0: 0 1 2");
  EXPECT_EQ(repaired(unused, Safety::Unsafe), unused);
  const std::string used = "|a.png|b.png" + threePoints() + "3 1 1 0|0 1: 0 1 3";
  EXPECT_EQ(repaired(modelOf("1 3 1" + used), Safety::Safe), modelOf("2 4 1" + used));
}

TEST(Repair, TrianglesAreNotRenumberedSafelyAcrossAMissingNumber) {
  expectRepair("0 3 2" + threePoints() + "0 -1: 0 1 2|2 -1: 0 2 1",
               "0 3 2" + threePoints() + "0 -1: 0 1 2|1 -1: 0 2 1");
}

TEST(Repair, ReferencesKeepToTheOriginalOfACopiedLine) {
  for (const std::string counts : {"0 3 1", "0 4 1"}) {
    expectRepair(counts + "|0 0 0 0|1 1 0 0|1 5 5 5|2 0 1 0|0 -1: 0 1 2",
                 "0 4 1|0 0 0 0|1 1 0 0|2 5 5 5|3 0 1 0|0 -1: 0 1 3");
    expectRepair(counts + "|0 0 0 0|2 5 5 5|1 1 0 0|2 0 1 0|0 -1: 0 1 2",
                 "0 4 1|0 0 0 0|1 5 5 5|2 1 0 0|3 0 1 0|0 -1: 0 2 3");
  }
}

TEST(Repair, EachPastedBlockKeepsItsPointsAndTextures) {
  const std::string pasted = "0 0 0 7|1 1 0 7|2 0 1 7|";
  const std::string points = threePoints() + "3 0 0 7|4 1 0 7|5 0 1 7|";
  const std::string joined = "2 6 2|a.png|b.png" + points + "0 0: 0 1 2|1 1: 3 5 4";
  const std::string bySection = "|a.png|b.png" + threePoints() + pasted + "0 0: 0 1 2|0 0: 0 2 1";
  const std::string atTheEnd = "|a.png|b.png" + threePoints() + "0 0: 0 1 2|" + pasted + "0 0: 0 2 1";
  for (const std::string counts : {"1 3 1", "2 6 2", "1 3 1|1 3 1"}) {
    SCOPED_TRACE(counts);
    expectRepair(counts + bySection, joined);
    expectRepair(counts + atTheEnd, joined);
  }
  expectRepair("2 6 2|a.png|b.png" + points + "0 0: 0 1 2|0 0: 0 2 1", joined);
  expectRepair("1 3 1|a.png|b.png" + threePoints() + pasted + "0 0: 0 1 2|1 0: 0 2 1", joined);
  expectRepair("1 3 1|a.png" + threePoints() + "0 0: 0 1 2|0.5|1 3 1|b.png|" + pasted + "0 0: 0 2 1", joined);
}

TEST(Repair, TwoFilesWithDecimalCommasAreJoined) {
  const std::string withCommas = replacedAll(replacedAll(paddle(), ".", ","), ",bmp", ".bmp");
  EXPECT_EQ(repaired(withCommas + withCommas, Safety::Unsafe), repaired(paddle() + paddle(), Safety::Unsafe));
}

TEST(Repair, TheMessageNamesTheEdit) {
  const auto messageOn = [](const std::string& lines) {
    ExampleFolder folder;
    return lint(modelOf(lines), {}, folder).findings.at(0).diagnostic.message;
  };
  EXPECT_EQ(messageOn("0 4 1|0 0 0 0|1 1 0 0|1 5 5 5|2 0 1 0|0 -1: 0 1 2"), "point 1 is repeated: its line was copied");
  EXPECT_EQ(messageOn("0 6 2" + threePoints() + threePoints() + "0 -1: 0 1 2|0 -1: 0 1 2"),
            "point 0 is repeated: the points of a second model or part were pasted here");
  EXPECT_EQ(messageOn("0 6 3" + threePoints() + "3 1 1 0|3 2 2 0|4 3 3 3|0 -1: 0 1 2|1 -1: 1 3 2|1 -1: 0 3 4"),
            "point 3 is repeated: both sides of a merge conflict were kept, and each added points");
  EXPECT_EQ(messageOn("0 4 1|0 3 1" + threePoints() + "3 1 1 0|0 -1: 0 1 2"),
            "a second counts line: both sides of a merge conflict were kept");
}

TEST(Repair, NothingIsDoneWhereBlocksCannotBeToldApart) {
  const std::string twice = threePoints() + "0 0 0 7|1 1 0 7|2 0 1 7|";
  expectNoRepair("0 6 2" + twice + "0 -1: 0 1 2|1 -1: 0 2 1");
  expectNoRepair("0 3 1" + twice + "0 -1: 0 1 2|0 -1: 0 2 9");
  expectNoRepair("0 3 1" + twice + "0 -1: 0 1 2|0 -1: 0 2 l");
}

TEST(Repair, EachSideOfAConflictKeepsWhatItAdded) {
  const std::string body = threePoints() + "3 1 1 0|3 2 0 0|4 3 0 0|0 0: 0 1 2|1 1: 1 3 2|1 1: 1 3 4";
  const std::string joined =
      "3 6 3|a.png|b.png|c.png" + threePoints() + "3 1 1 0|4 2 0 0|5 3 0 0|0 0: 0 1 2|1 1: 1 3 2|2 2: 1 4 5";
  for (const std::string head : {"2 4 2|a.png|b.png|2 5 2|a.png|c.png", "2 4 2|2 5 2|a.png|b.png|c.png",
                                 "2 4 2|a.png|b.png|c.png", "3 6 3|a.png|b.png|c.png"}) {
    SCOPED_TRACE(head);
    expectRepair(head + body, joined);
  }
}

TEST(Repair, AConflictInWhichOnlyOneSideAddedPointsOrTriangles) {
  expectRepair("0 4 1|0 4 2" + threePoints() + "3 5 5 5|3 1 1 0|0 -1: 0 1 2|1 -1: 1 3 2",
               "0 5 2" + threePoints() + "3 5 5 5|4 1 1 0|0 -1: 0 1 2|1 -1: 1 4 2");
  const std::string old = "|a.png|b.png|c.png" + threePoints() + "3 1 1 0|0 0: 0 1 2|1 1: 1 3 2|";
  for (const std::string counts : {"2 4 2", "3 4 3", "2 4 2|2 3 2"}) {
    expectRepair(counts + old + "1 1: 0 2 1", "3 4 3" + old + "2 2: 0 2 1");
  }
}

TEST(Repair, AnOldTriangleFollowsTheSideThatSplitIt) {
  const std::string added = "0 4 2|0 4 3" + threePoints() + "3 -1 0 0|3 .2 .2 0|0 -1: 0 1 3|";
  expectRepair(added + "1 -1: 0 2 3|1 -1: 1 2 3|2 -1: 2 0 3",
               "0 5 4" + threePoints() + "3 -1 0 0|4 .2 .2 0|0 -1: 0 1 4|1 -1: 0 2 3|2 -1: 1 2 4|3 -1: 2 0 4");
  // Here it borders both.
  expectNoRepair(added + "1 -1: 2 0 3|1 -1: 1 2 3|2 -1: 0 2 3");
}

}  // namespace
}  // namespace neurosis::unit
