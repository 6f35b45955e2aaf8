// Watching a loader's process at work on one input.
#pragma once

#include <cstdint>
#include <string>

#include "system/process.hpp"

namespace datfuzz {

struct Limits {
  /// Time spent waiting for a processor does not count.
  double seconds = 0;
  /// Resident, of the program and all that it starts.
  std::uint64_t memoryBytes = 0;
  /// How much standard output to keep.
  std::size_t outputBytes = 0;
};

struct Execution {
  enum class End : std::uint8_t { Exited, Signalled, OutOfTime, OutOfMemory, Interrupted, Answered, AnsweredCrash };

  End end = End::Exited;
  /// The exit code or the signal. The answer `loaded` is 0, and the others are 1.
  int code = 0;
  /// Known once the process has ended.
  double processorSeconds = 0;
  std::string output;
  /// Standard error; of a flood, the start and the end.
  std::string errors;

  bool isAnswered() const { return end == End::Answered || end == End::AnsweredCrash; }
};

/// Waits until the process ends, passes a limit or, if `awaitsAnswer`, answers. Only after an answer does it live on.
Execution watch(neurosis::system::Process& process, const Limits& limits, bool awaitsAnswer);

}  // namespace datfuzz
