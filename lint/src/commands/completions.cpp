#include "commands/completions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "commands/common.hpp"
#include "config/nearest.hpp"

namespace neurosis::cli {
namespace {

constexpr auto shells = std::to_array<std::string_view>({"bash", "zsh", "fish"});
constexpr std::array scriptWriters{bashCompletions, zshCompletions, fishCompletions};

}  // namespace

std::vector<std::string> shellNames() {
  return {shells.begin(), shells.end()};
}

std::string wordsOf(const ValueSpec& value) {
  return value.words ? fmt::to_string(fmt::join(value.words(), " ")) : "";
}

bool isCommaList(const ValueSpec& value) {
  return value.name.ends_with(",...");
}

Exit runCompletions(const Arguments& arguments) {
  const std::string& name = arguments.operands.at(0);
  const auto shell = static_cast<std::size_t>(std::ranges::find(shells, name) - shells.begin());
  if (shell == shells.size()) {
    throw Failure(describeUnknown("shell", name, shells));
  }
  printOutput(scriptWriters[shell]());
  return Exit::Passed;
}

}  // namespace neurosis::cli
