#include "generator/values.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>

#include "neurosis/grammar.hpp"

namespace neurosis::generator {
namespace {

std::string nameOfAnyBytes(Choices& choices) {
  std::string name(1 + choices.below(12), 'a');
  for (std::size_t index = 0; index < name.size(); ++index) {
    const auto byte = static_cast<char>('a' + choices.below(256));
    const bool atEnd = index == 0 || index + 1 == name.size();
    name[index] = isLineEnd(byte) || (atEnd && isBlank(byte)) ? '_' : byte;
  }
  return name;
}

double roundNumber(Choices& choices) {
  switch (choices.below(4)) {
    case 0:
      return std::ldexp(1, choices.between(0, 24));
    case 1:
      return std::pow(10, choices.between(0, 6));
    case 2:
      return choices.pick(usualLimits);
    default:
      return choices.between(0, 8) / 2.0;
  }
}

}  // namespace

std::int32_t aroundLimit(Choices& choices) {
  const std::int32_t limit = choices.pick(usualLimits);
  return limit + choices.between(-1, 1);
}

std::int32_t anyInteger(Choices& choices) {
  switch (choices.below(5)) {
    case 0:
    case 1:
      return choices.between(0, 9);
    case 2:
      return aroundLimit(choices);
    case 3:
      return choices.pick(extremeIntegers);
    default:
      return std::bit_cast<std::int32_t>(choices.bits());
  }
}

float anyReal(Choices& choices) {
  const std::size_t kind = choices.below(8);
  if (kind == 6) {
    return choices.pick(extremeReals);
  }
  if (kind == 7) {
    const auto value = std::bit_cast<float>(choices.bits());
    return std::isfinite(value) ? value : 1.0F;
  }
  const double magnitude = kind < 4 ? choices.between(0, 8) / 4.0 : choices.between(0, 99999999) / 1e6;
  return static_cast<float>(choices.oneIn(4) ? -magnitude : magnitude);
}

std::int32_t probingInteger(Choices& choices) {
  double value = choices.magnitude(1, choices.oneIn(3) ? 2e9 : 1100);
  if (choices.oneIn(2)) {
    value = roundNumber(choices);
    value += choices.between(-4, 4);
  }
  return static_cast<std::int32_t>(choices.oneIn(6) ? -value : value);
}

float probingReal(Choices& choices) {
  double value = choices.oneIn(2) ? choices.magnitude(1e-9, 1e11) : choices.magnitude(0.1, 1e5);
  if (choices.oneIn(2)) {
    const double distance = choices.oneIn(5) ? 0 : choices.magnitude(1e-7, 2);
    value = roundNumber(choices);
    value += choices.oneIn(2) ? distance : -distance;
  }
  return static_cast<float>(choices.oneIn(3) ? -value : value);
}

std::string anyName(Choices& choices) {
  switch (choices.below(6)) {
    case 3:
      return std::string(choices.pick(oddNames));
    case 4:
      return nameOfAnyBytes(choices);
    case 5:
      return nameOfLength(static_cast<std::size_t>(aroundLimit(choices)));
    default:
      return plainName(choices.below(4));
  }
}

std::string plainName(std::size_t index) {
  return index == 0 ? "paddle.bmp" : "texture" + std::to_string(index) + ".bmp";
}

std::string nameOfLength(std::size_t length) {
  constexpr std::string_view extension = ".bmp";
  std::string name(length, 'a');
  return length > extension.size() ? name.replace(length - extension.size(), extension.size(), extension) : name;
}

std::string repeated(std::string_view text, std::size_t times) {
  std::string result;
  for (std::size_t time = 0; time < times; ++time) {
    result += text;
  }
  return result;
}

std::string fingerprint(std::string_view bytes) {
  std::uint32_t hash = 2166136261;  // FNV-1a
  for (const char byte : bytes) {
    hash = (hash ^ static_cast<unsigned char>(byte)) * 16777619;
  }
  return fmt::format("{:08x}", hash);
}

}  // namespace neurosis::generator
