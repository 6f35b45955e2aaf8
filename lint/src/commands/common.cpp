#include "commands/common.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "config/nearest.hpp"
#include "neurosis/number.hpp"
#include "neurosis/text.hpp"
#include "system/escape.hpp"

namespace neurosis::cli {

std::optional<std::size_t> numberOption(const Arguments& arguments, std::string_view option) {
  const std::optional<std::string> text = arguments.value(option);
  if (!text) {
    return std::nullopt;
  }
  const std::optional<std::int32_t> number = parseInteger(*text);
  if (!number || *number < 0) {
    throw Failure(fmt::format("{} takes a whole number from 0, not {}", option, quote(*text)));
  }
  return *number;
}

unsigned jobsIn(const Arguments& arguments) {
  constexpr std::size_t mostJobs = 256;
  const std::size_t jobs = numberOption(arguments, "--jobs").value_or(0);
  return static_cast<unsigned>(std::min(jobs == 0 ? system::usableCores() : jobs, mostJobs));
}

bool usesColor(const Arguments& arguments, system::Stream stream) {
  const std::string when = arguments.value("--color").value_or("auto");
  constexpr auto choices = std::to_array<std::string_view>({"auto", "always", "never"});
  if (std::ranges::find(choices, when) == choices.end()) {
    throw Failure("--color: " + describeUnknown("value", when, choices));
  }
  return when == "always" || (when == "auto" && !system::environment("NO_COLOR") &&
                              system::environment("TERM") != "dumb" && system::isTerminal(stream));
}

void forbidTogether(const Arguments& arguments, std::string_view first, std::string_view second) {
  if (arguments.has(first) && arguments.has(second)) {
    throw Failure(fmt::format("{} and {} cannot be used together", first, second));
  }
}

void printOutput(std::string_view text) {
  try {
    system::print(system::Stream::Output, text);
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::broken_pipe) {
      throw Failure(fmt::format("cannot write to standard output: {}", error.code().message()));
    }
  }
}

void printPatches(std::vector<std::string> patches) {
  for (std::string& patch : patches) {
    printOutput(system::verbatimOutput(std::move(patch)));
  }
}

void printError(std::string_view text) {
  system::print(system::Stream::Error, text);
}

void printRemarks(const Targets& targets) {
  for (const std::string& remark : targets.remarks) {
    printError(fmt::format("datlint: {}\n", remark));
  }
}

void printTroubles(std::span<const Trouble> troubles) {
  for (const Trouble& trouble : troubles) {
    printError(fmt::format("datlint: {}\n", trouble.message));
  }
}

}  // namespace neurosis::cli
