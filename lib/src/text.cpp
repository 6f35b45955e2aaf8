#include "neurosis/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

namespace neurosis {
namespace {

bool isVisible(std::int32_t codePoint) {
  if (codePoint < 0x80) {
    return codePoint >= ' ' && codePoint != 0x7F;
  }
  const utf8proc_property_t& property = *utf8proc_get_property(codePoint);
  switch (property.category) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_CN:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
    case UTF8PROC_CATEGORY_ZS:
      return false;
    default:
      return property.ignorable == 0;
  }
}

template <typename Visit>
void forEachCharacter(std::string_view bytes, Visit visit) {
  while (!bytes.empty()) {
    const Character character = firstCharacter(bytes);
    visit(character);
    bytes.remove_prefix(character.bytes.size());
  }
}

}  // namespace

Character firstCharacter(std::string_view bytes) {
  if (static_cast<unsigned char>(bytes[0]) < 0x80) {
    return {bytes[0], bytes.substr(0, 1)};
  }
  utf8proc_int32_t codePoint = 0;
  const utf8proc_ssize_t length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                                                   static_cast<utf8proc_ssize_t>(bytes.size()), &codePoint);
  if (length <= 0) {
    return {Character::notUtf8, bytes.substr(0, 1)};
  }
  return {codePoint, bytes.substr(0, static_cast<std::size_t>(length))};
}

std::size_t countCharacters(std::string_view bytes) {
  std::size_t count = 0;
  forEachCharacter(bytes, [&](const Character& /*character*/) { ++count; });
  return count;
}

std::string printable(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  forEachCharacter(bytes, [&](const Character& character) {
    if (character.codePoint == Character::notUtf8) {
      text += fmt::format("<0x{:02X}>", static_cast<unsigned char>(character.bytes[0]));
    } else if (isVisible(character.codePoint) && (character.codePoint != '[' || !text.ends_with("##"))) {
      text += character.bytes;
    } else {
      text += fmt::format("<U+{:04X}>", character.codePoint);
    }
  });
  return text;
}

std::size_t displayWidth(std::string_view text) {
  std::size_t width = 0;
  forEachCharacter(text, [&](const Character& character) {
    width += character.codePoint < 0x80 ? 1 : static_cast<std::size_t>(utf8proc_charwidth(character.codePoint));
  });
  return width;
}

std::string quote(std::string_view bytes, std::size_t longest) {
  std::size_t length = 0;
  for (std::size_t taken = 0; taken < longest && length < bytes.size(); ++taken) {
    length += firstCharacter(bytes.substr(length)).bytes.size();
  }
  return fmt::format("'{}{}'", printable(bytes.substr(0, length)), length < bytes.size() ? "..." : "");
}

std::string counted(std::int64_t count, std::string_view noun) {
  if (count == 1) {
    return fmt::format("1 {}", noun);
  }
  if (noun.ends_with('y')) {
    return fmt::format("{} {}ies", count, noun.substr(0, noun.size() - 1));
  }
  return fmt::format("{} {}{}", count, noun, noun.ends_with("sh") || noun.ends_with('x') ? "es" : "s");
}

std::string composed(std::string_view bytes) {
  utf8proc_uint8_t* result = nullptr;
  const utf8proc_ssize_t length =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()), std::ssize(bytes), &result,
                   static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<void, void (*)(void*)> owner(result, std::free);
  return length < 0 ? std::string(bytes) : std::string(result, result + length);
}

std::string foldCase(std::string_view bytes) {
  if (std::ranges::all_of(bytes, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; })) {
    return asciiLower(bytes);
  }
  std::string folded;
  forEachCharacter(composed(bytes), [&](const Character& character) {
    if (character.codePoint == Character::notUtf8) {
      folded += character.bytes;
    } else {
      std::array<utf8proc_uint8_t, 4> lower{};
      folded.append(lower.begin(),
                    lower.begin() + utf8proc_encode_char(utf8proc_tolower(character.codePoint), lower.data()));
    }
  });
  return folded;
}

std::string asciiLower(std::string_view text) {
  std::string lower(text);
  for (char& byte : lower) {
    byte = byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
  }
  return lower;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = separators.size() == 1 ? text.find(separators[0]) : text.find_first_of(separators);
    parts.push_back(text.substr(0, end));
  }
  return parts;
}

}  // namespace neurosis
