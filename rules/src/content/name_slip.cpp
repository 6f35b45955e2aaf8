#include "content/name_slip.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "neurosis/image.hpp"
#include "neurosis/lines.hpp"
#include "neurosis/text.hpp"

namespace neurosis::rules {
namespace {

bool opensComment(std::string_view text) {
  constexpr auto marks = std::to_array<std::string_view>({"#", "//", "/*", "; ", "-- ", "% ", "<!--"});
  return std::ranges::any_of(marks, [&](std::string_view mark) { return text.starts_with(mark); });
}

bool isLetterOrDigit(char byte) {
  return isLetter(byte) || isDigit(byte);
}

/// `"paddle.bmp"`, also with a comment or a comma after it, or with one quote only.
std::optional<NameSlip> quotesAround(std::string_view name) {
  constexpr auto pairs = std::to_array<std::array<std::string_view, 2>>(
      {{"\"", "\""}, {"'", "'"}, {"`", "`"}, {"\u201C", "\u201D"}, {"\u2018", "\u2019"}, {"<", ">"}});
  for (const auto& [opening, closing] : pairs) {
    if (!name.starts_with(opening)) {
      continue;
    }
    const std::string_view rest = name.substr(opening.size());
    const std::string_view inside = rest.substr(0, rest.rfind(closing));
    // An apostrophe may start a real name, as in `'57 roadster.bmp`.
    const bool isClosed = inside.size() < rest.size();
    return NameSlip{std::string(inside), "stands in quotes",
                    "remove them: the whole line is the name, and may hold spaces",
                    (isClosed || opening == "\"") && hasImageExtension(inside)};
  }
  return std::nullopt;
}

/// A no-break space, a zero-width space or a control character, as pasting brings them.
std::optional<NameSlip> invisibleCharacterIn(std::string_view name) {
  std::string visible;
  std::optional<std::int32_t> first;
  bool isAtAnEnd = false;
  for (std::string_view rest = name; !rest.empty();) {
    const Character character = firstCharacter(rest);
    const bool isFirst = rest.size() == name.size();
    rest.remove_prefix(character.bytes.size());
    if (character.codePoint == Character::notUtf8 || character.codePoint == '\t' ||
        printable(character.bytes) == character.bytes) {
      visible += character.bytes;
      continue;
    }
    first = first.value_or(character.codePoint);
    isAtAnEnd = isAtAnEnd || isFirst || rest.empty();
    visible += character.codePoint == 0xA0 ? " " : "";
  }
  if (!first) {
    return std::nullopt;
  }
  const std::string meant(lineAt(visible, 0));
  return NameSlip{meant, fmt::format("is written with an invisible character (U+{:04X})", *first),
                  "type the name again", isAtAnEnd && hasImageExtension(meant)};
}

/// The length of what looks like the name: up to the first image extension, else up to a comment.
std::size_t lengthOfFirstName(std::string_view name) {
  for (std::size_t dot = name.find('.'); dot != std::string_view::npos; dot = name.find('.', dot + 1)) {
    const std::string_view rest = name.substr(dot + 1);
    const auto letters = static_cast<std::size_t>(std::ranges::find_if_not(rest, isLetterOrDigit) - rest.begin());
    // `paddle.png.bmp` is one name, and so is `old.bmp/paddle.bmp`.
    const std::string_view after = rest.substr(letters);
    const bool goesOn = after.size() > 1 && std::string_view("./\\_-").find(after[0]) != std::string_view::npos &&
                        isLetterOrDigit(after[1]);
    if (!goesOn && hasImageExtension(name.substr(dot, letters + 1))) {
      return dot + letters + 1;
    }
  }
  for (std::size_t at = 1; at < name.size(); ++at) {
    if (isBlank(name[at - 1]) && opensComment(name.substr(at))) {
      return lineAt(name.substr(0, at), 0).size();
    }
  }
  return name.size();
}

/// `paddle.bmp # skin`, `paddle.bmp,` or `paddle.bmp ball.bmp`.
std::optional<NameSlip> textAfter(std::string_view name) {
  const std::string meant(name.substr(0, lengthOfFirstName(name)));
  const std::string_view rest = lineAt(name, meant.size());
  if (rest.empty()) {
    return std::nullopt;
  }
  // A real name can go on after an extension, as `paddle.png (1).png` does, but it then ends in another.
  const bool endsAsImage = hasImageExtension(rest);
  if (opensComment(rest)) {
    return NameSlip{meant, fmt::format("is followed by a comment, {}", quote(rest)),
                    "the format has no comments; remove it", hasImageExtension(meant)};
  }
  if (endsAsImage) {
    return NameSlip{meant, fmt::format("is followed by another name, {}", quote(rest)),
                    "give each texture a line of its own, and raise the texture count to match"};
  }
  return NameSlip{meant, fmt::format("is followed by {}", quote(rest)),
                  "remove that: the whole line is taken as the name", true};
}

/// `0 paddle.bmp`, `1. paddle.bmp` or `# paddle.bmp`.
std::optional<NameSlip> textBefore(std::string_view name, Index texture) {
  std::string_view rest = name;
  const std::string_view first = takeField(rest);
  const std::string meant(lineAt(rest, 0));
  if (meant.empty()) {
    return std::nullopt;
  }
  const std::string_view number = first.substr(0, first.find_last_not_of(".:,)") + 1);
  if (!number.empty() && std::ranges::all_of(number, isDigit)) {
    return NameSlip{meant, fmt::format("has a number before it, {}", quote(first)),
                    "remove the number: unlike points and triangles, textures are not numbered",
                    number == fmt::to_string(texture) && hasImageExtension(meant)};
  }
  if (std::ranges::none_of(first, isLetterOrDigit)) {
    return NameSlip{meant, fmt::format("has {} before it", quote(first)),
                    "remove that: the format has no comments, and the whole line is taken as the name"};
  }
  return std::nullopt;
}

}  // namespace

std::optional<NameSlip> findNameSlip(std::string_view name, Index texture) {
  std::optional<NameSlip> slip = invisibleCharacterIn(name);
  slip = slip ? slip : quotesAround(name);
  slip = slip ? slip : textAfter(name);
  return slip ? slip : textBefore(name, texture);
}

}  // namespace neurosis::rules
