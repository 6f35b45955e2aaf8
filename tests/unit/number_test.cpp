#include "neurosis/number.hpp"

#include <bit>
#include <charconv>
#include <random>

#include "neurosis/tidy.hpp"
#include "neurosis/writer.hpp"
#include "support.hpp"

namespace neurosis::unit {
namespace {

std::uint32_t bitsOf(float value) {
  return std::bit_cast<std::uint32_t>(value);
}

/// Random short decimals, and those at and next to the midpoints between floats, where rounding twice would show.
std::vector<std::string> hardDecimals() {
  std::mt19937_64 random(1);
  std::vector<std::string> decimals;
  for (int index = 0; index < 30000; ++index) {
    const float below =
        std::ldexp(static_cast<float>(random() % (1 << 23) + (1 << 23)), static_cast<int>(random() % 30) - 27);
    const double midpoint = (double{below} + std::nextafter(below, 1e30F)) / 2;
    const double value = index % 2 == 0 ? midpoint + 1e-7 * (static_cast<int>(random() % 3) - 1) : below;
    std::array<char, 40> digits{};
    const int places = index % 2 == 0 ? 7 : static_cast<int>(random() % 9);
    decimals.emplace_back(digits.data(), std::to_chars(digits.begin(), digits.end(), index % 3 == 0 ? -value : value,
                                                       std::chars_format::fixed, places)
                                             .ptr);
  }
  return decimals;
}

TEST(Numbers, BothFastRoutesGiveTheBitsOfFromChars) {
  const std::vector<std::string> decimals = hardDecimals();
  std::string text = "0.5\n0 " + std::to_string(decimals.size()) + " 0\n";
  for (std::size_t index = 0; index < decimals.size(); ++index) {
    text += std::to_string(index) + " 0 " + decimals[index] + " 0\n";
  }
  for (const bool tuned : {true, false}) {
    const Document document = read(text, {.tuned = tuned});
    ASSERT_TRUE(document.errors.empty());
    for (std::size_t index = 0; index < decimals.size(); ++index) {
      float expected = 0;
      std::from_chars(decimals[index].data(), decimals[index].data() + decimals[index].size(), expected);
      ASSERT_EQ(bitsOf(document.model.points[index][1]), bitsOf(expected)) << decimals[index];
    }
  }
}

TEST(Numbers, LongOnesAtAndBesideATieGiveTheBitsOfFromChars) {
  std::mt19937_64 random(2);
  for (int index = 0; index < 30000; ++index) {
    const float below =
        std::ldexp(static_cast<float>(random() % (1 << 23) + (1 << 23)), static_cast<int>(random() % 90) - 50);
    const double midpoint = (double{below} + std::nextafter(below, 1e30F)) / 2;
    std::array<char, 80> digits{};
    const auto form = index % 2 == 0 ? std::chars_format::scientific : std::chars_format::general;
    const std::string text(digits.data(),
                           std::to_chars(digits.begin(), digits.end(), midpoint, form, 6 + index / 2 % 16).ptr);
    float expected = 0;
    std::from_chars(text.data(), text.data() + text.size(), expected);
    ASSERT_EQ(bitsOf(parseReal(text).value), bitsOf(expected)) << text;
  }
}

TEST(Numbers, AFieldIsJudgedTheSameAtEveryPlaceInALongRow) {
  for (const std::string field : {"-12345678.1234567", "123456789", "0.12345678", "1.1234567.5", "-.5", "5.", ".", "-",
                                  "1-1", "--1", ".-5", "1..", "-0"}) {
    for (std::size_t indent = 0; indent < 110; ++indent) {
      const std::string row = "0 -1 0 0 0 0 1 " + field + " -2 3 -4 .5\n";
      // Blanks before the reals move the field across the edges of the tuned reader's windows.
      const std::string moved = std::string(indent / 2, ' ') + std::string(row).insert(14, (indent + 1) / 2, ' ');
      const std::string text = "0.5\n0 1 1\n0 0 0 0\n" + moved + std::string(200, '\n');
      const Document tuned = read(text);
      ASSERT_EQ(tuned.errors.empty(), parseReal(field).spelling == RealSpelling::Legal) << moved;
      ASSERT_TRUE(identical(tuned.model, read(text, {.tuned = false}).model)) << moved;
    }
  }
}

TEST(Numbers, AtTheEdgesOfTheGrammarAndOfAFloat) {
  EXPECT_EQ(bitsOf(parseReal("-1.07797e-046").value), bitsOf(-0.0F));
  EXPECT_EQ(bitsOf(parseReal("1.4e-45").value), 1U);
  EXPECT_EQ(parseReal("+.5E+1").value, 5.0F);
  EXPECT_EQ(parseReal("0e999999999999999999999").value, 0.0F);
  EXPECT_EQ(parseReal("3.4028235e38").value, std::numeric_limits<float>::max());
  EXPECT_EQ(parseReal("3.4028236e38").spelling, RealSpelling::NonFinite);
  for (const std::string_view text :
       {"", ".", "-", "1e", "1e+", "e5", "+-1", "1.0.0", "0x10", "1f", "1,", ",5", "1,000.5"}) {
    EXPECT_EQ(parseReal(text).spelling, RealSpelling::NoNumber) << text;
  }
  EXPECT_EQ(parseInteger("+007"), 7);
  EXPECT_EQ(parseInteger("-2147483648"), std::numeric_limits<std::int32_t>::min());
  EXPECT_EQ(parseInteger("2147483648"), std::nullopt);
  EXPECT_EQ(parseInteger("000000000000000000000000012"), 12);
  for (const std::string_view text : {"+-1", "18446744073709551617", "-2147483649", "1.", "1e0", ""}) {
    EXPECT_EQ(parseInteger(text), std::nullopt) << text;
  }
}

TEST(Writer, GivesSixDecimalsWhereTheyReadBack) {
  for (const auto& [value, expected] : {std::pair{0.1F, "0.100000"},
                                        {-0.0F, "-0.000000"},
                                        {0.1234567F, "0.1234567"},
                                        {1e-10F, "1e-10"},
                                        {16777216.0F, "16777216.000000"}}) {
    std::string text;
    appendReal(text, value);
    EXPECT_EQ(text, expected);
  }
  const std::string text = paddle();
  EXPECT_EQ(write(read(text).model), text);
}

TEST(Writer, SpellsAnyNumberAsTheStandardLibraryDoes) {
  std::mt19937 random(3);
  for (int index = 0; index < 30000; ++index) {
    const auto integer = static_cast<std::int32_t>(random()) >> index % 32;
    const float value =
        index % 3 == 0 ? std::bit_cast<float>(integer) : static_cast<float>(integer / 1e6 * (index % 999));
    std::array<char, 64> digits{};
    char* end = std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed, 6).ptr;
    float readBack = 0;
    std::from_chars(digits.data(), end, readBack);
    end = readBack == value ? end : std::to_chars(digits.begin(), digits.end(), value).ptr;
    std::string text;
    appendRow(text, pointRecord, rowOf(integer, Point{value, 0, 0}));
    ASSERT_EQ(text, std::to_string(integer) + " " + std::string(digits.data(), end) + " 0.000000 0.000000");
  }
}

TEST(Tidy, ChangesOnlySpellingsThatAreExactlyTheSameNumber) {
  const std::string text = " .50\r\n0\t+2 00\r\n-0 1e2 .5 -0\r\n\r\n01 0.1234567 1e-46 16777217.0000000";
  EXPECT_EQ(tidy(read(text)),
            "0.5\r\n\r\n0 2 0\r\n\r\n0 100.000000 0.500000 -0.000000\r\n1 0.1234567 1e-46 16777217.000000\r\n");
  const std::string example = paddle();
  EXPECT_EQ(tidy(read(example)), std::nullopt);
  EXPECT_EQ(tidy(read(replacedAll(replacedAll(example, ".000000", ""), "\n\n", "\n"))), example);
}

}  // namespace
}  // namespace neurosis::unit
