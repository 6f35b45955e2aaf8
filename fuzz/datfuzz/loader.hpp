// The user's program: runs it on an input, and judges what it did.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "datfuzz/judge.hpp"
#include "datfuzz/runner.hpp"
#include "generator/scratch_folder.hpp"

namespace datfuzz {

/// How long to wait for a run.
enum class Patience : std::uint8_t {
  /// Well above the loader's usual time: enough to see that a known hang has come again. It proves no new one.
  Brief,
  Full,
  /// So that an input which is reduced for slowness does not end up just at the limit.
  Double,
};

/// Safe to use from several threads, each with its own `worker`. After an interruption, no test gives a failure.
class Loader {
 public:
  /// Tries the example model, and throws if the loader cannot start.
  Loader(LoaderOptions options, unsigned workers);

  /// Throws if the loader refused the example, or printed no model under `--compare`. Nothing it says can be trusted
  /// then.
  void requireExampleLoads() const;

  const LoaderOptions& options() const { return options_; }
  std::size_t workers() const { return runners_.size(); }
  Runner& runner(unsigned worker) { return runners_[worker]; }

  /// Calls `work(task, worker)` for each task, on all workers.
  void inParallel(std::size_t tasks, const std::function<void(std::size_t, unsigned)>& work);

  Verdict test(const Input& input, unsigned worker, Patience patience = Patience::Full);
  /// In a process that has had no other input.
  Verdict testFresh(const TestCase& test, unsigned worker, Patience patience = Patience::Full);

  /// Gives a finding the report on just its input, where a test may give that of an earlier one with the same stack,
  /// and finds out whether it needs our sanitizer settings.
  void completeAccount(Finding& finding, unsigned worker);

  /// For a shell. `paths` are those of the finding's inputs, in their order.
  std::string commandLine(const Finding& finding, std::span<const std::string> paths) const;

 private:
  /// One input, and what its process had before.
  struct Job {
    const Input& input;
    std::span<const Input> before;
    unsigned worker;
  };

  Verdict testFresh(const Job& job, Patience patience);
  Execution runFresh(const Job& job, double seconds, const std::vector<std::string>& environment);
  Execution runWithSymbols(const Job& job);
  double timeLimit(const Job& job, Patience patience);
  std::optional<Trace> traceOf(const Execution& execution) const;
  LoaderFailure crashOf(Trace trace, const Execution& execution, const Job& job);
  Verdict judge(const Execution& execution, const Job& job, double seconds);

  LoaderOptions options_;
  Supervisor supervisor_;
  neurosis::generator::ScratchFolder scratch_;
  std::deque<Runner> runners_;
  std::vector<std::string> quickSettings_;
  bool leaksCount_;
  std::function<bool(std::string_view)> matchesRefusal_;
  Execution example_;
  Verdict exampleVerdict_;
  double startSeconds_ = 0;
  double timeout_ = 0;

  std::once_flag measured_;
  double secondsPerByte_ = 0;

  /// Turning addresses into names takes many times as long as a run, so it is done once for each stack.
  struct NamedStack {
    Stack stack;
    std::string log;
  };
  std::mutex namedLock_;
  std::map<std::string, NamedStack> named_;
};

}  // namespace datfuzz
