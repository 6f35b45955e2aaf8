#include "generator/names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "generator/values.hpp"
#include "neurosis/grammar.hpp"

namespace neurosis::generator {
namespace {

// clang-format off
constexpr auto allConventionalWords = std::to_array<std::string_view>({
    // Single marks: flags, frame numbers, archive members, lists and options.
    "_", "#", "@", "*", "+", "!", "$", ":", "-", "{", "[", "~", "%", ".", ",", ";", "|", "=", "?", "&", "^", "(", "<",
    "}", "]", ")", "'",
    // The role of a map.
    "_n", "_s", "_d", "_a", "_e", "_normal", "_nrm", "_nm", "_bump", "_spec", "_alpha", "_mask", "_glow", "_lm", "_env",
    "_diffuse", "_detail", "_h", "_cube",
    // Levels, frames and tiles.
    "_lod", "_mip", "_anim", "_frame", "_f", "lod", "anim", "@%dx", "_%dx%d", "[%d]", "(%d)", "{%d}", "_%d_%d",
    "[%d-%d]", "#%d,%d,%d,%d", ".%d", "<UDIM>", "####", "_%dfps",
    // Faces of a sky box.
    "_up", "_ft", "_px",
    // Surfaces that an engine treats in its own way.
    "sky", "water", "glass", "env", "light", "null", "none", "default", "nodraw", "clip", "trigger", "collision", "col_",
    "decal", "atlas", "font", "sprite", "shadow", "mirror", "terrain", "fx_", "ui_", "UCX_",
    // Variables, search paths, options and colours.
    "$(%s)", "${%s}", "%%s%", "$(", "${", "~/", "./", "../", "textures/", "data\\", "%s.pak:", "%s.zip/", "?%s=%d", ":%s",
    ";%s.bmp", "%20", "#ff8000", "rgb(%d,%d,%d)",
    // Other types of file.
    ".dds", ".pcx", ".tga", ".png", ".jpg", ".gif", ".dat", ".mtl", ".gz",
});
// clang-format on

std::string numberInName(Choices& choices) {
  constexpr auto numbers =
      std::to_array<std::string_view>({"0", "99", "1", "2", "9", "00", "8", "-1", "300", "16", "01", "4", "65536",
                                       "1001", "2147483647", "99999999999999999999"});
  return choices.oneIn(5) ? std::to_string(probingInteger(choices))
                          : std::string(numbers[choices.favouringFirst(numbers.size())]);
}

/// Fills in the conversions of a format, such as a loader gives to `sscanf`.
std::string filledWord(std::string_view word, Choices& choices) {
  std::string filled;
  for (std::size_t at = 0; at < word.size(); ++at) {
    const std::size_t end = word[at] == '%' ? word.find_first_not_of("0123456789lh", at + 1) : std::string_view::npos;
    const char conversion = end == std::string_view::npos ? ' ' : word[end];
    if (conversion == 's') {
      filled += choices.oneIn(4) ? std::string(choices.below(100), 'a') : "art";
      at = end;
    } else if (std::string_view("diuxf").find(conversion) != std::string_view::npos) {
      filled += numberInName(choices);
      at = end;
    } else {
      filled += isLineEnd(word[at]) ? '_' : word[at];
    }
  }
  return filled;
}

}  // namespace

std::span<const std::string_view> conventionalWords() {
  return allConventionalWords;
}

std::string nameWithWord(std::string_view name, std::string_view word, std::size_t placement, Choices& choices) {
  // By {stem, extension, word, number}.
  constexpr std::array<std::string_view, wordPlacements> placements{
      "{0}{2}{1}", "{2}{0}{1}", "{0}{2}{3}{1}", "{2}{3}{0}{1}", "{2}", "{0}{1}{2}{3}", "{0}{2}", "{2}{3}{1}"};
  const std::string_view stem = name.substr(0, name.rfind('.'));
  const std::string filled = filledWord(word, choices);
  return fmt::format(fmt::runtime(placements[placement]), stem, name.substr(stem.size()), filled,
                     numberInName(choices));
}

std::string conventionalName(std::string_view name, Choices& choices) {
  std::string result(name);
  for (int left = choices.oneIn(4) ? 2 : 1; left > 0; --left) {
    const std::string_view word = choices.pick(allConventionalWords);
    const std::size_t placement = choices.favouringFirst(wordPlacements);
    const std::size_t times = choices.oneIn(12) ? choices.between(2, 40) : 1;
    result = nameWithWord(result, repeated(word, times), placement, choices);
  }
  return result;
}

std::string siblingName(std::string_view name, Choices& choices) {
  constexpr std::string_view digits = "0123456789";
  constexpr std::size_t mostDigits = 6;
  std::string sibling(name);
  const std::size_t end = name.find_last_of(digits) + 1;
  if (end == 0) {
    return sibling.insert(std::min(name.rfind('.'), name.size()), choices.pick(std::array{"_01", "2", "_1", ".1001"}));
  }
  const std::size_t width = std::min(mostDigits, end - (name.find_last_not_of(digits, end - 1) + 1));
  const int number = std::stoi(sibling.substr(end - width, width)) + choices.pick(std::array{1, 2, -1, 3, -2, 10});
  return sibling.replace(end - width, width, fmt::format("{:0{}}", std::abs(number), width));
}

}  // namespace neurosis::generator
