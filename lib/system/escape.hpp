// Text from files and programs, made safe for a shell, a terminal and a CI runner's log.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace neurosis::system {

/// One printable word in which a shell expands nothing. It is quoted only if it has to be.
std::string shellWord(std::string_view text);
std::string shellLine(std::span<const std::string> words);

/// Printable, and safe at the start of a line, where a CI runner would obey `::`.
std::string printableLine(std::string_view text);

/// What to print for lines that must keep their bytes, as a patch must. A terminal gets them made printable, and a CI
/// runner is told to obey nothing in them.
std::string verbatimOutput(std::string lines);

}  // namespace neurosis::system
