#include "datfuzz/dictionary.hpp"

#include <fmt/format.h>

#include <charconv>
#include <optional>

#include "datfuzz/files.hpp"
#include "neurosis/lines.hpp"

namespace datfuzz {
namespace {

/// From `name="word"` or `"word"`, with the escapes `\\`, `\"` and `\xAB`.
std::optional<std::string> wordOf(std::string_view line) {
  const std::size_t open = line.find('"');
  if (!line.ends_with('"') || open + 1 == line.size()) {
    return std::nullopt;
  }
  std::string word;
  for (std::string_view rest = line.substr(open + 1, line.size() - open - 2); !rest.empty();) {
    unsigned char byte = 0;
    if (rest[0] != '\\') {
      word += rest[0];
      rest.remove_prefix(1);
    } else if (rest.starts_with("\\\\") || rest.starts_with("\\\"")) {
      word += rest[1];
      rest.remove_prefix(2);
    } else if (rest.starts_with("\\x") && rest.size() >= 4 &&
               std::from_chars(rest.data() + 2, rest.data() + 4, byte, 16).ptr == rest.data() + 4) {
      word += static_cast<char>(byte);
      rest.remove_prefix(4);
    } else {
      return std::nullopt;
    }
  }
  return word;
}

}  // namespace

std::vector<std::string> readDictionary(const std::string& path) {
  constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
  constexpr std::string_view blanks = " \t\r\n";
  const std::string text = readFile(path);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    throw std::runtime_error(fmt::format("the dictionary '{}' is in UTF-16; save it as UTF-8", path));
  }
  std::vector<std::string> words;
  std::size_t number = 0;
  for (std::size_t at = text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0; at < text.size();
       at = neurosis::nextLine(text, at)) {
    ++number;
    const std::string_view line = neurosis::lineAt(text, at);
    if (line.empty() || line.starts_with('#')) {
      continue;
    }
    const std::optional<std::string> word = wordOf(line);
    if (!word) {
      throw std::runtime_error(
          fmt::format(R"({}:{}: a dictionary has "word" or name="word" on each line, with \\, \" and \xAB as escapes)",
                      path, number));
    }
    if (const std::size_t first = word->find_first_not_of(blanks); first != std::string::npos) {
      words.push_back(word->substr(first, word->find_last_not_of(blanks) + 1 - first));
    }
  }
  if (words.empty()) {
    throw std::runtime_error(fmt::format("there is no word in the dictionary '{}'", path));
  }
  return words;
}

}  // namespace datfuzz
