// A loader's output, taken apart and made safe to show.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace datfuzz {

/// The lines that are not blank, less their outer blanks, each cut to a length that is safe to match and to show.
std::vector<std::string_view> filledLines(std::string_view text);

/// Each line printable and ended by LF, and those after the first indented.
std::string printableLines(std::string_view text, std::string_view indent = "  ");

/// Printable, with its blank lines and indentation.
std::string printableLog(std::string_view log);

/// Empty if there is none.
std::string_view lastLine(std::string_view text);

/// A message without what varies with the input: its numbers, and what it quotes.
std::string gistOf(std::string_view message);

/// At most two words, up to the first value: enough to tell "too many values" from "not enough values".
std::string openingWords(std::string_view message);

/// The text between `before` and the next `after`, or the end. Empty without `before`.
std::string_view textBetween(std::string_view text, std::string_view before, std::string_view after);

bool contains(std::string_view text, std::string_view part);
std::string replaceAll(std::string_view text, std::string_view part, std::string_view replacement);

std::string countOf(std::uint64_t count, std::string_view noun);

}  // namespace datfuzz
