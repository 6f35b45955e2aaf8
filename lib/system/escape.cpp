#include "system/escape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "neurosis/grammar.hpp"
#include "neurosis/text.hpp"
#include "system/runtime.hpp"

namespace neurosis::system {

std::string shellWord(std::string_view text) {
  const auto isPlain = [](char byte) {
    return isLetter(byte) || isDigit(byte) || std::string_view("_-+=./,:@%").find(byte) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, isPlain)) {
    return std::string(text);
  }
  const bool isPrintable = printable(text) == text;
  std::string word = isPrintable ? "'" : "$'";
  for (const char byte : text) {
    if (isPrintable) {
      word += byte == '\'' ? std::string(R"('\'')") : std::string{byte};
    } else {
      word +=
          isPlain(byte) || byte == ' ' ? std::string{byte} : fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
    }
  }
  return word + "'";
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

}  // namespace neurosis::system
