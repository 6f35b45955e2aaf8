// Text from files and programs, made safe for a shell, a terminal, and a CI runner's logs and reports.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "system/runtime.hpp"

namespace neurosis::system {

/// One printable word in which the shell expands nothing. It is quoted only if it has to be.
std::string shellWord(std::string_view text, Shell shell = usersShell());
std::string shellLine(std::span<const std::string> words);

/// In double quotes, such that a Windows program reads it from its command line as one argument.
std::string windowsArgument(std::string_view text);

/// Printable, and safe at the start of a line, where a CI runner would obey `::`.
std::string printableLine(std::string_view text);

/// What to print for lines that must keep their bytes, as a patch must. A terminal gets them made printable, and a CI
/// runner is told to obey nothing in them.
std::string verbatimOutput(std::string lines);

/// Percent-encoded, for a relative URI.
std::string uriPath(std::string_view path);
/// For a SARIF message, where braces would be read as placeholders, and square brackets as a link.
std::string sarifText(std::string_view text);

}  // namespace neurosis::system
