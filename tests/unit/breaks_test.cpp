// A line break that is typed or lost at any byte, and floods of lines that do not belong.
#include "neurosis/writer.hpp"
#include "support.hpp"

namespace neurosis::unit {
namespace {

/// Its counts and the numbers of its rows have two digits.
std::string longerModel() {
  Model model;
  model.textures = {"oak.bmp", "wood/pine 2.png"};
  for (std::int32_t index = 0; index < 13; ++index) {
    model.points.push_back({static_cast<float>(index) * -12.5F, 3e-9F, 100});
    model.triangles.add({index % 3 - 1, 10, {index, (index + 1) % 13, (index + 10) % 13}, {0, 1, 0.25F, 1, -1, 0.75F}});
  }
  return write(model);
}

std::string formatErrorsIn(std::string_view text) {
  std::string messages;
  for (const FormatError& error : read(text).errors.sorted()) {
    messages += (messages.empty() ? "" : "\n") + error.diagnostic.message;
  }
  return messages;
}

std::string repeated(std::string_view line, std::size_t times) {
  std::string text;
  for (; times > 0; --times) {
    text += line;
  }
  return text;
}

TEST(Breaks, OneInsideAnyLineIsOneErrorBesideIt) {
  for (const std::string& text : {paddle(), replacedAll(paddle(), ".000000", ""), longerModel(),
                                  replacedAll(replacedAll(longerModel(), ".000000", ""), "\n\n", "\n")}) {
    for (std::size_t at = 1; at < text.size(); ++at) {
      if (isLineEnd(text[at - 1]) || isLineEnd(text[at])) {
        continue;
      }
      const std::string broken = std::string(text).insert(at, "\n");
      const std::vector<FormatError> errors = read(broken).errors.sorted();
      const std::uint32_t line = positionOf(text, static_cast<Offset>(at)).line;
      const bool isBeside = errors.size() == 1 && positionOf(broken, errors[0].diagnostic.span.begin).line - line <= 1;
      EXPECT_TRUE(isBeside) << lineOf(broken, static_cast<int>(line)) << lineOf(broken, static_cast<int>(line) + 1)
                            << formatErrorsIn(broken);
    }
  }
}

TEST(Breaks, OneInsideANumberIsNamed) {
  const std::string text = longerModel();
  EXPECT_EQ(formatErrorsIn(replacedAll(text, "\n12 -150", "\n1\n2 -150")), "point 12 is wrapped over 2 lines");
  EXPECT_EQ(formatErrorsIn(replacedAll(text, "\n11 1 10", "\n1\n1 1 10")), "triangle 11 is wrapped over 2 lines");
  EXPECT_EQ(formatErrorsIn(replacedAll(text, "2 13 13", "2 13 1\n3")), "the counts line is wrapped over 2 lines");
  EXPECT_EQ(formatErrorsIn(withLines(text, 1, "0.\n5\n")), "the version line is wrapped over 2 lines");
}

TEST(Breaks, AVersionJoinedToTheCountsIsNamed) {
  for (const std::string between : {"", " ", "\t", ",", ", ", ";"}) {
    for (const std::string& text : {paddle(), longerModel()}) {
      EXPECT_EQ(formatErrorsIn(std::string(text).replace(3, 2, between)), "the version and the counts share this line")
          << between;
    }
  }
}

TEST(Breaks, OneLostBetweenTwoNamesIsNamed) {
  EXPECT_EQ(formatErrorsIn(replacedAll(longerModel(), "oak.bmp\n", "oak.bmp")),
            "two textures' names share this line: 'oak.bmpwood/pine 2.png'");
}

TEST(Reader, NamesTheQuotesOfASpreadsheet) {
  EXPECT_EQ(formatErrorsIn('"' + replacedAll(paddle(), "\n", "\"\n\"")),
            "this is not a Neurosis model: its values are in quotes");
}

TEST(Floods, StopTheReadingAtTheSameLineHoweverItIsSplit) {
  for (const std::string_view line : {"x\n", "0 0 0 0\n"}) {
    const std::string text = withLines(paddle(), 10, repeated(line, 100'100), 0);
    for (const ReadOptions& options : {ReadOptions{.limitPerRule = 1, .chunkBytes = 0},
                                       ReadOptions{.limitPerRule = 1, .jobs = 2, .chunkBytes = 4096}}) {
      const Document document = read(text, options);
      EXPECT_FALSE(document.isModel);
      ASSERT_EQ(document.errors[FormatRule::TooLarge].count, 1U);
      // The paddle declares 19 records, and its lines above the flood are 4 pieces.
      EXPECT_EQ(positionOf(text, document.errors[FormatRule::TooLarge].kept[0].span.begin).line, 10U + 100'019 - 4);
    }
  }
}

TEST(Floods, BlankLinesAreNone) {
  EXPECT_EQ(formatErrorsIn(withLines(paddle(), 2, repeated(" \r\n", 200'000))), "");
}

TEST(Reader, TakesRoomForTheRowsThatAreThereWhateverTheCountsSay) {
  Model model;
  for (std::int32_t index = 0; index < 2000; ++index) {
    model.points.push_back({static_cast<float>(index), 1, 2});
    model.triangles.add({noTexture, 0, {index, 0, 1}});
  }
  const std::string text = write(model);
  const ReadOptions options{.jobs = 2, .chunkBytes = 1024};
  EXPECT_LT(read(text, options).model.triangles.uvs.capacity(), 2100U);
  for (const std::string_view counts : {"0 20 20\n", "0 2000000 2000000\n", ""}) {
    const std::string miscounted = withLines(text, 3, counts);
    const Document document = read(miscounted, options);
    EXPECT_TRUE(identical(document.model, model)) << counts;
    EXPECT_LT(document.model.points.capacity(), 4 * 2000U) << counts;
  }
}

TEST(Reader, ADocumentReadAtALowerLimitLintsLikeItsText) {
  ExampleFolder folder;
  const std::string text = replacedAll(withLines(withLines(paddle(), 20, ""), 3, "1 7 10\n"), "0.750000", "nan");
  const LintResult expected = lint(text, Settings(), folder);
  ASSERT_GT(expected.findings.size(), 3U);
  for (const std::size_t limit : {0, 1, 3}) {
    const LintResult result = lint(read(text, {.limitPerRule = limit}), Settings(), folder);
    const auto message = [](const Finding& finding) { return finding.diagnostic.message; };
    EXPECT_TRUE(std::ranges::equal(result.findings, expected.findings, {}, message, message)) << limit;
  }
}

}  // namespace
}  // namespace neurosis::unit
