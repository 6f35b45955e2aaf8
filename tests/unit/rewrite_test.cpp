#include "neurosis/preview.hpp"
#include "neurosis/tidy.hpp"
#include "support.hpp"

namespace neurosis::unit {
namespace {

constexpr std::string_view twoFaces =
    "0.5\n1 4 2\na.png\n0 0 0 0\n1 1 0 0\n2 0 1 0\n3 1 1 0\n0 0 0 0 1 2 0 0 1 0 0 1\n1 0 0 1 3 2 1 0 1 1 0 1\n";

/// "old>new|" for each change, after checking that the changes lead from the one text to the other.
std::string spelledOut(std::string_view before, std::string_view after, std::span<const Change> changes) {
  std::string spelled;
  std::string applied;
  Offset done = 0;
  for (const Change& change : changes) {
    applied += Span{done, change.before.begin}.in(before);
    EXPECT_EQ(applied.size(), change.after.begin);
    applied += change.after.in(after);
    done = change.before.end;
    spelled.append(change.before.in(before)).append(">").append(change.after.in(after)).append("|");
  }
  EXPECT_EQ(applied.append(before.substr(done)), after);
  return spelled;
}

std::string editsOf(std::string_view text, const Fixes& fixes) {
  std::vector<Change> changes;
  const std::string after = rewrite(read(text), fixes, 1, &changes);
  return spelledOut(text, after, changes);
}

TEST(Rewrite, NumbersReferencesAndCountsFollowAnInsertion) {
  Fixes fixes;
  fixes.insertions[Section::Points] = {{2, "7 7 7"}};
  EXPECT_EQ(editsOf(twoFaces, fixes), "4>5|>2 7 7 7\n|2>3|3>4|2>3|3 2>4 3|");
  fixes = {};
  fixes.insertions[Section::Textures] = {{1, "c.png"}, {0, "b.png"}};
  EXPECT_EQ(editsOf(twoFaces, fixes), "1>3|>b.png\n|>c.png\n|0>1|0>1|");
}

TEST(Rewrite, InsertsIntoEmptySectionsWithTheFilesLineEnding) {
  Fixes fixes;
  fixes.insertions[Section::Points] = {{0, "1 2 3"}, {0, "4 5 6"}};
  fixes.insertions[Section::Textures] = {{0, "a.png"}};
  EXPECT_EQ(rewrite(read("0.5\r\n0 0 0"), fixes), "0.5\r\n1 2 0\r\na.png\r\n0 1 2 3\r\n1 4 5 6");
  EXPECT_EQ(rewrite(read("0.5\n0 0 0\n"), fixes), "0.5\n1 2 0\na.png\n0 1 2 3\n1 4 5 6\n");
}

TEST(Rewrite, AnEditedReferenceIsRenumberedToo) {
  Fixes fixes;
  fixes.fieldEdits[Section::Triangles] = {{0, field::firstCorner, "3"}, {0, field::firstUv, "0.5"}};
  fixes.removals[Section::Points] = {0};
  EXPECT_EQ(editsOf(twoFaces, fixes), "4>3|0 0 0 0\n>|1>0|2>1|3>2|0 1 2 0>2 0 1 0.5|1 3 2>0 2 1|");
}

TEST(Rewrite, RedirectsTheReferencesOfTheGivenTriangles) {
  Fixes fixes;
  fixes.redirections[Section::Points] = {{.first = 1, .targets = {2, 3}}};
  EXPECT_EQ(editsOf(twoFaces, fixes), "1 2>2 3|1 3 2>2 3 3|");
  fixes.redirections[Section::Points][0].triangles = {{0}};
  EXPECT_EQ(editsOf(twoFaces, fixes), "1 2>2 3|");
}

TEST(Changes, ThoseOfTidyingKeepALineEndingTogether) {
  const std::string text = "0.5\n0 2 0\n\n\n0 1.000000 2 3.000000\n1 1.000000 2.000000 3.000000\r\n\n";
  std::vector<Change> changes;
  const std::string after = tidy(read(text), 1, &changes).value();
  EXPECT_EQ(spelledOut(text, after, changes), ">\n|\n0 1.000000 2>0 1.000000 2.000000|\r\n>\n|\n>|");
}

TEST(Changes, OverlappingOnesOfTwoRoundsBecomeOne) {
  // abcdefgh, aXXdefh, aXYYefhZ
  const std::vector<Change> first{{{1, 3}, {1, 3}}, {{6, 7}, {6, 6}}};
  const std::vector<Change> second{{{2, 4}, {2, 4}}, {{7, 7}, {7, 8}}};
  EXPECT_EQ(spelledOut("abcdefgh", "aXYYefhZ", compose(first, second)), "bcd>XYY|g>|>Z|");
}

TEST(Changes, APreviewHasThoseOfAllRoundsAndTheCheckOfTheGivenText) {
  const std::string text =
      replacedAll(std::string(twoFaces), "1 4 2\na.png", "1 4 1\nCRATE.png") + "2 0 0 1 3 2 1 0 1 1 0 1\n";
  ExampleFolder folder;
  const FixPreview preview = previewFixes(text, {}, folder, {.gather = Safety::Unsafe});
  ASSERT_TRUE(preview.text);
  EXPECT_EQ(spelledOut(text, *preview.text, preview.changes), "1>2|CRATE.png>crate.png|2 0 0 1 3 2 1 0 1 1 0 1\n>|");
  EXPECT_EQ(preview.original.document.text, text);
  EXPECT_EQ(preview.original.findings.size(), 2);
}

}  // namespace
}  // namespace neurosis::unit
