#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>

#include "neurosis/grammar.hpp"

namespace neurosis {

/// The grammar's `real`, taken apart but not yet rounded.
struct Decimal {
  bool negative = false;
  std::string_view withoutSign;
  std::string_view whole;
  std::string_view fraction;
  /// Held within bounds that no text's digits can make up for.
  std::int64_t exponent = 0;
  /// The digits as one integer, if there are at most `mostSignificandDigits`.
  std::uint64_t significand = 0;
  static constexpr std::size_t mostSignificandDigits = 18;

  /// Removes the number that `text` starts with. False if there is none.
  [[gnu::always_inline]] bool takeFrom(std::string_view& text) {
    negative = takeSign(text);
    withoutSign = text;
    whole = takeDigits(text, significand);
    if (text.starts_with('.')) {
      text.remove_prefix(1);
      fraction = takeDigits(text, significand);
    }
    if (text.starts_with('e') || text.starts_with('E')) {
      text.remove_prefix(1);
      const bool below = takeSign(text);
      std::uint64_t mayHaveWrapped = 0;
      const std::string_view digits = takeDigits(text, mayHaveWrapped);
      if (digits.empty()) {
        return false;
      }
      for (const char digit : digits) {
        exponent = std::min(exponent * 10 + (digit - '0'), std::int64_t{1} << 40);
      }
      exponent *= below ? -1 : 1;
    }
    withoutSign.remove_suffix(text.size());
    return !whole.empty() || !fraction.empty();
  }

  [[gnu::always_inline]] static std::optional<Decimal> parse(std::string_view text) {
    Decimal decimal;
    return decimal.takeFrom(text) && text.empty() ? std::optional(decimal) : std::nullopt;
  }

  /// Nothing unless it is the grammar's `int`, and fits 32 bits.
  std::optional<std::int32_t> integer() const {
    const bool hasWrapped =
        whole.size() > mostSignificandDigits && whole.find_first_not_of('0') < whole.size() - mostSignificandDigits;
    const std::uint64_t most = (std::uint64_t{1} << 31) - (negative ? 0 : 1);
    if (whole.size() != withoutSign.size() || hasWrapped || significand > most) {
      return std::nullopt;
    }
    return static_cast<std::int32_t>(negative ? -significand : significand);
  }

  /// The nearest float, where one division finds it. Nothing for very long, large or small numbers, and near a tie.
  std::optional<float> quickValue() const {
    static constexpr std::array exactPowers{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                            1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const auto decimals = static_cast<std::uint64_t>(std::ssize(fraction) - exponent);
    if (whole.size() + fraction.size() > mostSignificandDigits || decimals >= exactPowers.size()) {
      return std::nullopt;
    }
    // The conversion and the division together err by under two of a double's last places. That can change the
    // rounding to a float only where the 29 bits that it drops are about a half.
    const double magnitude = static_cast<double>(static_cast<std::int64_t>(significand)) / exactPowers[decimals];
    constexpr std::uint64_t half = std::uint64_t{1} << 28;
    constexpr std::uint64_t margin = 4;
    if (std::bit_cast<std::uint64_t>(magnitude) % (2 * half) - (half - margin) <= 2 * margin) {
      return std::nullopt;
    }
    return static_cast<float>(negative ? -magnitude : magnitude);
  }

  /// The power of ten of the first digit that is not 0. Nothing for zero.
  std::optional<std::int64_t> leadingPower() const {
    if (const std::size_t at = whole.find_first_not_of('0'); at != std::string_view::npos) {
      return powerOf(at);
    }
    const std::size_t at = fraction.find_first_not_of('0');
    return at == std::string_view::npos ? std::nullopt : std::optional(powerOf(whole.size() + at));
  }

  /// The power of ten of the last digit that is not 0. Nothing for zero.
  std::optional<std::int64_t> trailingPower() const {
    if (const std::size_t at = fraction.find_last_not_of('0'); at != std::string_view::npos) {
      return powerOf(whole.size() + at);
    }
    const std::size_t at = whole.find_last_not_of('0');
    return at == std::string_view::npos ? std::nullopt : std::optional(powerOf(at));
  }

  char digitAt(std::int64_t power) const {
    const auto at = static_cast<std::size_t>(powerOf(0) - power);
    if (at < whole.size()) {
      return whole[at];
    }
    return at - whole.size() < fraction.size() ? fraction[at - whole.size()] : '0';
  }

 private:
  std::int64_t powerOf(std::size_t digit) const {
    return exponent + static_cast<std::int64_t>(whole.size()) - 1 - static_cast<std::int64_t>(digit);
  }

  static bool takeSign(std::string_view& text) {
    const bool minus = text.starts_with('-');
    text.remove_prefix(minus || text.starts_with('+') ? 1 : 0);
    return minus;
  }

  static std::string_view takeDigits(std::string_view& text, std::uint64_t& value) {
    std::size_t length = 0;
    while (length < text.size() && isDigit(text[length])) {
      value = value * 10 + static_cast<std::uint64_t>(text[length++] - '0');
    }
    const std::string_view digits(text.begin(), text.begin() + length);
    text.remove_prefix(length);
    return digits;
  }
};

}  // namespace neurosis
