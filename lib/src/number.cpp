#include "neurosis/number.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <string>

#include "decimal.hpp"
#include "neurosis/grammar.hpp"
#include "neurosis/text.hpp"

namespace neurosis {
namespace {

constexpr float noValue = std::numeric_limits<float>::quiet_NaN();

/// NaN if it is too large for a float.
float magnitudeOf(const Decimal& decimal) {
  float value = 0;
  const std::string_view text = decimal.withoutSign;
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc::result_out_of_range) {
    return decimal.leadingPower().value_or(0) > 0 ? noValue : 0.0F;
  }
  return value;
}

Real realOf(const Decimal& decimal, RealSpelling spelling) {
  if (const std::optional<float> value = decimal.quickValue()) {
    return {spelling, *value};
  }
  const float magnitude = magnitudeOf(decimal);
  if (!(magnitude >= 0)) {
    return {RealSpelling::NonFinite, noValue};
  }
  return {spelling, decimal.negative ? -magnitude : magnitude};
}

/// What C libraries, Microsoft's among them, and scripting languages print for infinity and NaN.
bool namesNonFinite(std::string_view text) {
  if (text.starts_with('+') || text.starts_with('-')) {
    text.remove_prefix(1);
  }
  constexpr std::size_t longestName = 32;
  if (text.size() > longestName) {
    return false;
  }
  const std::string name = asciiLower(text);
  // Where the word after a prefix ends: "qnan0", "inf00e+000" or "ind", but not any bytes at all.
  const auto wordEnd = [&](std::size_t from) {
    return std::min(name.size(), name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_+-", from));
  };
  const bool microsoft =
      (name.starts_with("1.#") || name.starts_with("1,#")) && name.size() > 3 && wordEnd(3) == name.size();
  return microsoft || name == "inf" || name == "infinity" || name == "\u221E" || name == "nan" || name == "nanq" ||
         name == "qnan" || name == "snan" || (name.starts_with("nan(") && name.substr(wordEnd(4)) == ")");
}

}  // namespace

std::optional<std::int32_t> parseInteger(std::string_view text) {
  Decimal decimal;
  return decimal.takeFrom(text) && text.empty() ? decimal.integer() : std::nullopt;
}

Real parseReal(std::string_view text) {
  if (const auto decimal = Decimal::parse(text)) {
    return realOf(*decimal, RealSpelling::Legal);
  }
  // A comma at either end is more likely a separator between fields.
  const std::size_t comma = text.find(',');
  if (comma != std::string_view::npos && comma > 0 && comma + 1 < text.size() && isDigit(text[comma + 1])) {
    std::string meant(text);
    meant[comma] = '.';
    if (const auto decimal = Decimal::parse(meant)) {
      return realOf(*decimal, RealSpelling::DecimalComma);
    }
  }
  return {namesNonFinite(text) ? RealSpelling::NonFinite : RealSpelling::NoNumber, noValue};
}

}  // namespace neurosis
