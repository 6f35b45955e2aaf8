// Hands inputs to a loader's processes: as an argument, on standard input, or to one that stays.
#pragma once

#include <deque>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "datfuzz/execution.hpp"
#include "datfuzz/finding.hpp"
#include "datfuzz/options.hpp"
#include "datfuzz/stopwatch.hpp"
#include "datfuzz/supervisor.hpp"
#include "generator/input_folder.hpp"

namespace datfuzz {

/// The inputs that a process has had, oldest first.
using History = std::deque<std::shared_ptr<const Input>>;

/// For one thread.
class Runner {
 public:
  struct Terms {
    double seconds;
    /// Added for a persistent process's first input.
    double secondsToStart;
    const std::vector<std::string>& environment;
  };

  Runner(const LoaderOptions& options, const std::string& folder)
      : options_(options), folder_(folder), files_(folder) {}

  /// In the process that had the last input, if the loader is persistent and that still lives.
  Execution run(const Input& input, const Terms& terms);
  /// In a process of its own.
  Execution runFresh(const Input& input, std::span<const Input> before, const Terms& terms);

  /// The latest inputs of the process that the last `run` used, before that one.
  History history() const;
  void endProcess() { kept_.reset(); }

 private:
  Execution runIn(SupervisedProcess& process, const Input& input, const Terms& terms);
  void remember(const Input& input);

  const LoaderOptions& options_;
  std::string folder_;
  neurosis::generator::InputFolder files_;
  std::uint64_t serial_ = 0;
  SupervisedProcess kept_;
  Stopwatch sinceMemoryCheck_;
  History history_;
  std::size_t historyBytes_ = 0;
};

bool takesPathAsArgument(const LoaderOptions& options);

/// A line for a shell that gives the loader these models. `settings` stand before its command.
std::string commandLine(const LoaderOptions& options, std::span<const std::string> paths, std::string_view settings);

}  // namespace datfuzz
