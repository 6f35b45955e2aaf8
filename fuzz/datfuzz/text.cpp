#include "datfuzz/text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "neurosis/lines.hpp"
#include "neurosis/text.hpp"
#include "system/escape.hpp"

namespace datfuzz {
namespace {

bool isLetterOrDigit(char byte) {
  return neurosis::isLetter(byte) || neurosis::isDigit(byte);
}

}  // namespace

std::vector<std::string_view> filledLines(std::string_view text) {
  constexpr std::size_t longest = 1000;
  std::vector<std::string_view> lines;
  for (std::size_t at = 0; at < text.size(); at = neurosis::nextLine(text, at)) {
    if (const std::string_view line = neurosis::lineAt(text, at); !line.empty()) {
      lines.push_back(line.substr(0, longest));
    }
  }
  return lines;
}

std::string printableLines(std::string_view text, std::string_view indent) {
  std::string result;
  for (const std::string_view line : filledLines(text)) {
    result += result.empty() ? "" : indent;
    result += neurosis::system::printableLine(line) + "\n";
  }
  return result;
}

std::string printableLog(std::string_view log) {
  std::string result;
  for (std::size_t at = 0; at < log.size(); at = neurosis::nextLine(log, at)) {
    const std::string_view line = log.substr(at, neurosis::lineEnd(log, at) - at);
    const std::size_t indent = std::min(line.find_first_not_of(" \t"), line.size());
    result += line.substr(0, indent);
    result += neurosis::system::printableLine(replaceAll(line.substr(indent), "\t", " ")) + "\n";
  }
  return result;
}

std::string_view lastLine(std::string_view text) {
  const std::vector<std::string_view> lines = filledLines(text);
  return lines.empty() ? "" : lines.back();
}

std::string gistOf(std::string_view message) {
  const std::size_t open = std::min(message.find_first_of("'\""), message.size());
  const std::size_t close = open == message.size() ? open : message.find_last_of("'\"") + 1;
  const std::string unquoted = fmt::format("{} {}", message.substr(0, open), message.substr(close));
  std::string gist;
  std::string_view rest = unquoted;
  for (std::string_view word = neurosis::takeField(rest); !word.empty(); word = neurosis::takeField(rest)) {
    // Digits that follow letters stay: they tell `loader.c:42` from `loader.c:57`.
    const std::string_view::iterator first = std::ranges::find_if(word, isLetterOrDigit);
    const bool isValue =
        first == word.end() || neurosis::isDigit(*first) || word.ends_with(".bmp") || contains(word, "=");
    gist += isValue ? "" : std::string(word) + " ";
  }
  return gist;
}

std::string openingWords(std::string_view message) {
  std::string words;
  for (int left = 2; left > 0; --left) {
    const std::string_view word = neurosis::takeField(message);
    if (word.empty() || !std::ranges::all_of(word, neurosis::isLetter)) {
      break;
    }
    words.append(" ").append(word);
  }
  return words;
}

std::string_view textBetween(std::string_view text, std::string_view before, std::string_view after) {
  const std::size_t start = text.find(before);
  text = start == std::string_view::npos ? "" : text.substr(start + before.size());
  return text.substr(0, text.find(after));
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string replaceAll(std::string_view text, std::string_view part, std::string_view replacement) {
  std::string result;
  for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part)) {
    result.append(text.substr(0, at)).append(replacement);
    text.remove_prefix(at + part.size());
  }
  return result.append(text);
}

std::string countOf(std::uint64_t count, std::string_view noun) {
  return neurosis::counted(static_cast<std::int64_t>(count), noun);
}

}  // namespace datfuzz
