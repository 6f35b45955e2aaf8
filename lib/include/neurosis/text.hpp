// Turning a file's bytes into text that is safe to show.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace neurosis {

/// One code point, or one byte that is not UTF-8.
struct Character {
  static constexpr std::int32_t notUtf8 = -1;

  std::int32_t codePoint;
  std::string_view bytes;
};

/// Needs at least one byte.
Character firstCharacter(std::string_view bytes);

std::size_t countCharacters(std::string_view bytes);

/// UTF-8 that shows what is there: control and invisible characters become `<U+200B>`, other bytes `<0xFF>`.
/// So does the bracket of `##[`, which a CI runner would obey.
std::string printable(std::string_view bytes);

/// The columns that printable text takes in a terminal.
std::size_t displayWidth(std::string_view text);

/// Printable, between single quotes, and cut after `longest` characters.
std::string quote(std::string_view bytes, std::size_t longest = 40);

/// "1 point", "2 points".
std::string counted(std::int64_t count, std::string_view noun);

std::string asciiLower(std::string_view text);

/// In Unicode's composed form (NFC), where "u" and a combining diaeresis are one letter. What is not UTF-8 stays.
std::string composed(std::string_view bytes);

/// Composed and in lower case, in every script: the same for names that some file system takes for one.
std::string foldCase(std::string_view bytes);

/// The parts between any of the separators, empty ones too.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

}  // namespace neurosis
