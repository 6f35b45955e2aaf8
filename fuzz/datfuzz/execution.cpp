#include "datfuzz/execution.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include "datfuzz/stopwatch.hpp"
#include "datfuzz/supervisor.hpp"

namespace datfuzz {
namespace {

using End = Execution::End;
using neurosis::system::Process;
using namespace std::chrono_literals;

/// Tells when a process has used too much time or memory.
class Meter {
 public:
  Meter(const Process& process, const Limits& limits, bool isNew)
      : process_(process), limits_(limits), knowsStart_(isNew) {}

  /// `printed` is how much of its output has come so far.
  std::optional<End> passedLimit(std::size_t printed) {
    constexpr double interval = 0.05;
    // Threads that keep each other from the processors would otherwise never run out of time.
    constexpr double longestStretch = 20;
    const double now = elapsed_.seconds();
    if (now < lastLook_ + interval) {
      return std::nullopt;
    }
    Usage usage = usageOf(process_);
    double longestWait = 0;
    for (const auto& [thread, seconds] : usage.secondsWaitedForProcessor) {
      longestWait = std::max(longestWait, seconds - last_.secondsWaitedForProcessor[thread]);
    }
    // A loader that prints much stands still whenever its pipe is full and we have no processor.
    const double ownWait = ownSecondsWaited();
    longestWait += printed > printed_ && lastLook_ > 0 ? ownWait - ownWait_ : 0;
    // The waits of a process that served earlier inputs are counted from the first look.
    waited_ += std::exchange(knowsStart_, true) ? std::min(longestWait, now - waited_) : now;
    lastLook_ = now;
    printed_ = printed;
    ownWait_ = ownWait;
    last_ = std::move(usage);
    if (last_.residentBytes > limits_.memoryBytes) {
      return End::OutOfMemory;
    }
    const bool isLate = now - waited_ > limits_.seconds || now > longestStretch * limits_.seconds;
    return isLate ? std::optional(End::OutOfTime) : std::nullopt;
  }

 private:
  const Process& process_;
  Limits limits_;
  bool knowsStart_;
  Stopwatch elapsed_;
  double lastLook_ = 0;
  double waited_ = 0;
  double ownWait_ = 0;
  std::size_t printed_ = 0;
  Usage last_;
};

/// Finds an answer in what has just come. It need not start a line, since a loader's last line may lack its end.
bool takeAnswer(std::string& output, Execution& execution) {
  constexpr std::string_view mark = "datfuzz: ";
  for (std::size_t at = output.find(mark); at != std::string::npos; at = output.find(mark, at + 1)) {
    const std::size_t end = output.find('\n', at);
    std::string_view word = std::string_view(output).substr(at + mark.size(), end - at - mark.size());
    word.remove_suffix(word.ends_with('\r') ? 1 : 0);
    if (end != std::string::npos && (word == "loaded" || word == "refused" || word == "crashed")) {
      execution.end = word == "crashed" ? End::AnsweredCrash : End::Answered;
      execution.code = word == "loaded" ? 0 : 1;
      output.resize(at);
      return true;
    }
  }
  return false;
}

/// Moves all but the last `left` bytes of output to the execution, as far as it keeps them.
void keepOutput(Process& process, std::size_t left, const Limits& limits, Execution& execution) {
  const std::size_t moved = process.output.size() - std::min(left, process.output.size());
  execution.output.append(process.output, 0, std::min(moved, limits.outputBytes - execution.output.size()));
  process.output.erase(0, moved);
}

void awaitEnd(Process& process, const Limits& limits, bool awaitsAnswer, Execution& execution) {
  constexpr std::size_t longestAnswer = 32;
  Meter meter(process, limits, !awaitsAnswer);
  for (auto pause = 20us;;) {
    const bool hasEnded = process.hasEnded();
    const bool isOpen = process.collect(hasEnded ? 0ms : 10ms);
    if ((awaitsAnswer && takeAnswer(process.output, execution)) || hasEnded) {
      return;
    }
    keepOutput(process, longestAnswer, limits, execution);
    if (const std::optional<End> end = interrupted() ? End::Interrupted : meter.passedLimit(execution.output.size())) {
      execution.end = *end;
      return;
    }
    if (!isOpen) {
      // Closed pipes nearly always mean that the end is moments away.
      std::this_thread::sleep_for(pause);
      pause = std::min(2 * pause, 10000us);
    }
  }
}

}  // namespace

Execution watch(Process& process, const Limits& limits, bool awaitsAnswer) {
  Execution execution;
  awaitEnd(process, limits, awaitsAnswer, execution);
  if (!execution.isAnswered()) {
    const neurosis::system::Ending ending = process.stop();
    execution.code = ending.code;
    execution.processorSeconds = ending.processorSeconds;
    if (execution.end == End::Exited && ending.peakBytes > std::max(limits.memoryBytes, ownPeakBytes())) {
      execution.end = End::OutOfMemory;
    } else if (execution.end == End::Exited && ending.isSignal) {
      execution.end = End::Signalled;
    }
  }
  // What was written to standard error before the answer or the end may still be in its pipe.
  process.collect(0ms);
  keepOutput(process, 0, limits, execution);
  execution.errors = std::exchange(process.errors, {});
  return execution;
}

}  // namespace datfuzz
