#include "datfuzz/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "datfuzz/text.hpp"
#include "datfuzz/wine.hpp"
#include "system/escape.hpp"

namespace datfuzz {
namespace {

using neurosis::generator::modelFileName;

std::vector<std::string> commandWith(const LoaderOptions& options, const std::string& path) {
  std::vector<std::string> command = options.command;
  for (std::string& word : command) {
    word = replaceAll(word, placeholder, path);
  }
  return command;
}

std::vector<std::string> commandToStart(const LoaderOptions& options, const std::string& path) {
  std::vector<std::string> command = commandWith(options, path);
  if (!options.persistent && !takesPathAsArgument(options)) {
    // A file and no pipe, as in the line that reproduces a failure: a loader may seek in it, or not read it all.
    command.insert(command.begin(), {"/bin/sh", "-c", R"(exec "$@" <"$0")", path});
  }
  return command;
}

}  // namespace

Execution Runner::run(const Input& input, const Terms& terms) {
  if (kept_ && sinceMemoryCheck_.seconds() > 1) {
    // Inputs that are each over in a moment never meet the limit, however much they leave behind.
    sinceMemoryCheck_ = {};
    if (usageOf(*kept_).residentBytes > (std::uint64_t{options_.memoryMegabytes} << 20) / 4 * 3) {
      endProcess();
    }
  }
  if (!kept_) {
    history_.clear();
    historyBytes_ = 0;
  }
  if (options_.persistent) {
    remember(input);
  }
  return runIn(kept_, input, terms);
}

Execution Runner::runFresh(const Input& input, std::span<const Input> before, const Terms& terms) {
  constexpr double secondsForEarlierInput = 30;
  SupervisedProcess process;
  for (std::size_t index = 0; options_.persistent && index < before.size() && !interrupted(); ++index) {
    runIn(process, before[index], {secondsForEarlierInput, terms.secondsToStart, terms.environment});
  }
  Execution execution = runIn(process, input, terms);
  if (process) {
    execution.processorSeconds = process->stop().processorSeconds;
  }
  return execution;
}

History Runner::history() const {
  return {history_.begin(), history_.end() - (history_.empty() ? 0 : 1)};
}

Execution Runner::runIn(SupervisedProcess& process, const Input& input, const Terms& terms) {
  // A loader that stays may keep models by their paths.
  const std::string name = options_.persistent ? fmt::format("model-{}.dat", ++serial_) : std::string(modelFileName);
  const std::string path = files_.place(input, name);
  // The longest float, 3e38, grows twelvefold when it is printed with six decimals.
  const std::size_t outputBytes = 65536 + (options_.compare ? 16 * input.text.size() : 0);
  Limits limits{terms.seconds, std::uint64_t{options_.memoryMegabytes} << 20, outputBytes};
  if (!process) {
    neurosis::system::Launch launch{commandToStart(options_, path), terms.environment};
    if (runsUnderWine(options_.command)) {
      launch.environment.push_back(wineSetting());
    }
    process = startSupervised(std::move(launch));
    limits.seconds += options_.persistent ? terms.secondsToStart : 0;
  }
  if (!options_.persistent) {
    process->closeInput();
  } else {
    try {
      process->write(path + "\n");
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): it has ended, and `watch` tells how.
    }
  }
  Execution execution = watch(*process, limits, options_.persistent);
  if (!execution.isAnswered()) {
    process.reset();
  }
  execution.errors = replaceAll(replaceAll(execution.errors, path, modelFileName), folder_, ".");
  return execution;
}

void Runner::remember(const Input& input) {
  constexpr std::size_t mostInputs = 4096;
  constexpr std::size_t mostBytes = std::size_t{64} << 20;
  history_.push_back(std::make_shared<const Input>(input));
  historyBytes_ += input.bytes();
  while (history_.size() > mostInputs || (historyBytes_ > mostBytes && history_.size() > 2)) {
    historyBytes_ -= history_.front()->bytes();
    history_.pop_front();
  }
}

bool takesPathAsArgument(const LoaderOptions& options) {
  return std::ranges::any_of(options.command, [](const std::string& word) { return contains(word, placeholder); });
}

std::string commandLine(const LoaderOptions& options, std::span<const std::string> paths, std::string_view settings) {
  using neurosis::system::shellLine;
  const std::string command = std::string(settings) + shellLine(commandWith(options, paths.back()));
  if (options.persistent) {
    return fmt::format("printf '%s\\n' {} | {}", shellLine(paths), command);
  }
  return takesPathAsArgument(options) ? command : fmt::format("{} < {}", command, shellLine(paths.last(1)));
}

}  // namespace datfuzz
