#include "system/escape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "neurosis/grammar.hpp"
#include "neurosis/text.hpp"

namespace neurosis::system {
namespace {

bool isPlainByte(char byte, std::string_view signs) {
  return isLetter(byte) || isDigit(byte) || signs.find(byte) != std::string_view::npos;
}

constexpr std::string_view plainEverywhere = "_-+=./:";
constexpr std::string_view plainInPosix = "_-+=./:,@%";

std::string posixQuoted(std::string_view text) {
  const bool isPrintable = printable(text) == text;
  std::string word = isPrintable ? "'" : "$'";
  for (const char byte : text) {
    if (isPrintable) {
      word += byte == '\'' ? std::string(R"('\'')") : std::string{byte};
    } else if (isPlainByte(byte, plainInPosix) || byte == ' ') {
      word += byte;
    } else {
      word += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
    }
  }
  return word + "'";
}

/// cmd expands `%NAME%` even between quotes, so each `%` stands outside them, escaped. It knows no escape for a quote
/// between quotes, but no file's name has one.
std::string cmdQuoted(std::string text) {
  std::erase(text, '"');
  std::string word;
  for (const std::string_view part : split(text, "%")) {
    word += (word.empty() ? "" : "^%") + windowsArgument(part);
  }
  return word;
}

/// PowerShell takes the typographic single quotes, U+2018 to U+201B, for quotes too.
std::string powerShellQuoted(std::string_view text) {
  std::string word = "'";
  while (!text.empty()) {
    const auto [codePoint, bytes] = firstCharacter(text);
    word.append(bytes).append(codePoint == '\'' || (codePoint >= 0x2018 && codePoint <= 0x201B) ? bytes : "");
    text.remove_prefix(bytes.size());
  }
  return word + "'";
}

/// Then the word is right in all three shells of Windows, even if the user's was guessed wrong.
bool suitsDoubleQuotes(std::string_view text) {
  const auto holds = [&](std::string_view sign) { return text.find(sign) != std::string_view::npos; };
  return text.find_first_of("\"$`%!\\") == std::string_view::npos && printable(text) == text && !holds("“") &&
         !holds("”") && !holds("„");
}

}  // namespace

std::string shellWord(std::string_view text, Shell shell) {
  const std::string_view plain = shell == Shell::Posix ? plainInPosix : plainEverywhere;
  if (!text.empty() && std::ranges::all_of(text, [&](char byte) { return isPlainByte(byte, plain); })) {
    return std::string(text);
  }
  if (shell != Shell::Posix && suitsDoubleQuotes(text)) {
    return windowsArgument(text);
  }
  if (shell == Shell::Posix || shell == Shell::GitBash) {
    return posixQuoted(text);
  }
  return shell == Shell::Cmd ? cmdQuoted(printable(text)) : powerShellQuoted(printable(text));
}

std::string windowsArgument(std::string_view text) {
  // Backslashes are doubled only where a quote follows them.
  std::string word = "\"";
  std::size_t backslashes = 0;
  for (const char byte : text) {
    word.append(byte == '"' ? backslashes + 1 : 0, '\\').push_back(byte);
    backslashes = byte == '\\' ? backslashes + 1 : 0;
  }
  return word.append(backslashes, '\\') + '"';
}

std::string shellLine(std::span<const std::string> words) {
  std::string line;
  for (const std::string& word : words) {
    line += (line.empty() ? "" : " ") + shellWord(word);
  }
  return line;
}

std::string printableLine(std::string_view text) {
  std::string line = printable(text);
  if (const std::size_t first = line.find_first_not_of(' '); first != std::string::npos && line[first] == ':') {
    line.replace(first, 1, "<U+003A>");
  }
  return line;
}

std::string verbatimOutput(std::string lines) {
  if (isTerminal(Stream::Output)) {
    std::string shown;
    for (const std::string_view line : split(lines, "\n")) {
      shown += printable(line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0))) + '\n';
    }
    shown.pop_back();
    return shown;
  }
  if (environment("GITHUB_ACTIONS") &&
      (lines.find("::") != std::string::npos || lines.find("##[") != std::string::npos)) {
    std::random_device random;
    const std::string token = fmt::format("{:08x}{:08x}{:08x}", random(), random(), random());
    return fmt::format("::stop-commands::{0}\n{1}::{0}::\n", token, lines);
  }
  return lines;
}

std::string uriPath(std::string_view path) {
  std::string uri;
  for (const char byte : path) {
    const bool isPlain =
        isDigit(byte) || isLetter(byte) || std::string_view("/-._~").find(byte) != std::string_view::npos;
    uri += isPlain ? std::string(1, byte) : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  }
  return uri;
}

std::string sarifText(std::string_view text) {
  std::string escaped;
  const bool couldLink = text.find("](") != std::string_view::npos;
  for (const char byte : text) {
    if (byte == '{' || byte == '}') {
      escaped += byte;
    } else if (couldLink && (byte == '[' || byte == ']' || byte == '\\')) {
      escaped += '\\';
    }
    escaped += byte;
  }
  return escaped;
}

}  // namespace neurosis::system
