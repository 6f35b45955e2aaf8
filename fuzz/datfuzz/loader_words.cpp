#include "datfuzz/loader_words.hpp"

#include <elf.h>

#include <algorithm>
#include <cstring>
#include <set>
#include <system_error>

#include "datfuzz/files.hpp"
#include "datfuzz/text.hpp"

namespace datfuzz {
namespace {

/// With more than this, they are a runtime's or a whole game's, and too few of them would be about names.
constexpr std::size_t mostWordsOfFile = 400;

bool couldBeInName(std::string_view word) {
  constexpr std::size_t longest = 16;
  return word.size() >= 2 && word.size() <= longest &&
         std::ranges::all_of(word, [](char byte) { return byte > ' ' && byte <= '~'; });
}

/// Zeros where the file is too short.
template <typename Header>
Header headerAt(std::string_view file, std::uint64_t offset) {
  Header header{};
  if (offset < file.size() && sizeof header <= file.size() - offset) {
    std::memcpy(&header, file.data() + offset, sizeof header);
  }
  return header;
}

std::string_view constantsOfProgram(std::string_view file) {
  const auto program = headerAt<Elf64_Ehdr>(file, 0);
  const auto section = [&](std::uint64_t index) {
    return headerAt<Elf64_Shdr>(file, program.e_shoff + index * sizeof(Elf64_Shdr));
  };
  const auto from = [&](std::uint64_t offset) { return file.substr(std::min<std::uint64_t>(offset, file.size())); };
  for (std::uint64_t index = 0; index < program.e_shnum; ++index) {
    const Elf64_Shdr header = section(index);
    if (from(section(program.e_shstrndx).sh_offset + header.sh_name).starts_with(std::string_view(".rodata\0", 8))) {
      return from(header.sh_offset).substr(0, header.sh_size);
    }
  }
  return {};
}

std::set<std::string_view> literalsOfProgram(std::string_view file) {
  // AddressSanitizer puts a gap after each literal of the loader's, but not after the thousands of its own runtime.
  const std::size_t gap = contains(file, "__asan_init") ? 16 : 1;
  const std::string_view constants = constantsOfProgram(file);
  std::set<std::string_view> words;
  for (std::size_t at = 0; at < constants.size();) {
    const std::size_t end = std::min(constants.find('\0', at), constants.size());
    const std::size_t next = std::min(constants.find_first_not_of('\0', end), constants.size());
    if (next - end >= gap && couldBeInName(constants.substr(at, end - at))) {
      words.insert(constants.substr(at, end - at));
    }
    at = next;
  }
  return words;
}

std::set<std::string_view> literalsOfScript(std::string_view text) {
  std::set<std::string_view> words;
  for (std::size_t open = text.find_first_of("'\""); open != std::string_view::npos;) {
    const std::size_t close = text.find_first_of(std::string{text[open], '\n'}, open + 1);
    if (close == std::string_view::npos) {
      break;
    }
    if (const std::string_view word = text.substr(open + 1, close - open - 1);
        text[close] != '\n' && couldBeInName(word)) {
      words.insert(word);
    }
    open = text.find_first_of("'\"", close + 1);
  }
  return words;
}

}  // namespace

std::vector<std::string> wordsOfLoader(const std::vector<std::string>& command) {
  constexpr auto scripts = std::to_array<std::string_view>({".py", ".js", ".cjs", ".mjs", ".rb", ".lua", ".java"});
  std::set<std::string> words;
  for (const std::string& path : command) {
    const auto stamp = neurosis::system::stampOf(absolute(path));
    if (!stamp || stamp->size > largestInputBytes) {
      continue;
    }
    try {
      const auto bytes = neurosis::system::Bytes::ofFile(absolute(path));
      std::set<std::string_view> found;
      if (bytes.view().starts_with(ELFMAG)) {
        found = literalsOfProgram(bytes.view());
      } else if (std::ranges::any_of(scripts, [&](std::string_view ending) { return path.ends_with(ending); })) {
        found = literalsOfScript(bytes.view());
      }
      for (const std::string_view word : found.size() <= mostWordsOfFile ? found : std::set<std::string_view>()) {
        words.emplace(word);
      }
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): a program may be run without being readable.
    }
  }
  return {words.begin(), words.end()};
}

}  // namespace datfuzz
