#include "datfuzz/sanitizers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "datfuzz/text.hpp"
#include "neurosis/text.hpp"
#include "system/escape.hpp"
#include "system/runtime.hpp"

namespace datfuzz {
namespace {

constexpr std::array sanitizerVariables{"ASAN_OPTIONS", "MSAN_OPTIONS", "TSAN_OPTIONS", "LSAN_OPTIONS",
                                        "UBSAN_OPTIONS"};

/// The last value that the user gave the flag, in any of the variables.
std::optional<std::string> usersValue(std::string_view flag) {
  std::optional<std::string> value;
  for (const char* variable : sanitizerVariables) {
    const std::string settings = neurosis::system::environment(variable).value_or("");
    for (const std::string_view setting : neurosis::split(settings, ":, \t\n")) {
      if (setting.starts_with(flag) && setting.substr(flag.size()).starts_with('=')) {
        value = setting.substr(flag.size() + 1);
      }
    }
  }
  return value;
}

/// Our flags and then the user's. The sanitizers share flags and read one variable after another, so a flag that the
/// user set in one must be left out of all.
std::string withUsersFlags(const char* variable, std::vector<std::string> flags, const LoaderOptions& options) {
  std::erase_if(flags, [](const std::string& flag) { return usersValue(flag.substr(0, flag.find('='))).has_value(); });
  if (const auto own = neurosis::system::environment(variable)) {
    flags.push_back(*own);
  }
  if (options.leaks) {
    flags.emplace_back("detect_leaks=1");
  }
  return fmt::format("{}", fmt::join(flags, ":"));
}

std::vector<std::string> stoppingFlags() {
  return {"halt_on_error=1", "print_stacktrace=1"};
}

std::vector<std::string> verdictFlags(const LoaderOptions& options) {
  return {"halt_on_error=1",
          "handle_abort=1",
          "handle_sigill=1",
          "detect_leaks=0",
          "allocator_may_return_null=1",
          fmt::format("max_allocation_size_mb={}", options.memoryMegabytes)};
}

}  // namespace

std::vector<std::string> sanitizerSettings(const LoaderOptions& options, SanitizerMode mode) {
  // Without these no report could be read.
  constexpr std::string_view needed = "log_path=stderr:color=never:print_summary=1";
  std::vector<std::string> flags = verdictFlags(options);
  flags.emplace_back("print_stacktrace=1");
  flags.emplace_back(mode == SanitizerMode::WithSymbols ? "symbolize=1" : "symbolize=0");
  std::vector<std::string> settings;
  for (const char* variable : sanitizerVariables) {
    const std::string value =
        mode == SanitizerMode::Defaults ? "symbolize=0" : withUsersFlags(variable, flags, options);
    settings.push_back(fmt::format("{}={}:{}", variable, value, needed));
  }
  return settings;
}

std::string sanitizerSettingsForShell(const LoaderOptions& options, std::string_view log) {
  const bool ofMemory = contains(log, "MemorySanitizer");
  const bool ofThreads = contains(log, "ThreadSanitizer");
  const std::array<std::vector<std::string>, sanitizerVariables.size()> flags{
      ofMemory || ofThreads ? std::vector<std::string>() : verdictFlags(options),
      ofMemory ? verdictFlags(options) : std::vector<std::string>(),
      ofThreads ? verdictFlags(options) : std::vector<std::string>(),
      {},
      stoppingFlags()};
  std::string words;
  for (std::size_t index = 0; index < flags.size(); ++index) {
    const char* variable = sanitizerVariables[index];
    if (!flags[index].empty() || neurosis::system::environment(variable)) {
      words +=
          fmt::format("{}={} ", variable, neurosis::system::shellWord(withUsersFlags(variable, flags[index], options)));
    }
  }
  return words;
}

bool leaksCount(const LoaderOptions& options) {
  const std::optional<std::string> value = usersValue("detect_leaks");
  return options.leaks || value == "1" || value == "true" || value == "yes";
}

}  // namespace datfuzz
