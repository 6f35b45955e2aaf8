#include "datfuzz/loader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <regex>

#include "datfuzz/sanitizers.hpp"
#include "datfuzz/soundness.hpp"
#include "datfuzz/text.hpp"
#include "datfuzz/wine.hpp"
#include "generator/edits/edit.hpp"
#include "generator/models.hpp"
#include "neurosis/parallel.hpp"
#include "neurosis/writer.hpp"
#include "system/runtime.hpp"

namespace datfuzz {
namespace {

constexpr double longestStart = 10;
constexpr double secondsForSymbols = 20;

/// Writing an input to a disk takes longer than a persistent loader takes to read it.
std::string placeForInputs(const LoaderOptions& options, unsigned workers) {
  constexpr const char* inMemory = "/dev/shm";
  constexpr std::uint64_t roomForWorker = std::uint64_t{256} << 20;
  std::error_code error;
  // A container often has too little room there.
  const bool hasRoom = std::filesystem::space(inMemory, error).available / workers >= roomForWorker && !error;
  const bool isChosen = neurosis::system::environment("TMPDIR").has_value();
  return options.persistent && hasRoom && !isChosen ? inMemory : std::filesystem::temp_directory_path().string();
}

std::function<bool(std::string_view)> compileRefusal(const std::optional<std::string>& pattern) {
  if (!pattern) {
    return [](std::string_view /*line*/) { return false; };
  }
  try {
    return [regex = std::regex(*pattern)](std::string_view line) {
      return std::regex_search(line.begin(), line.end(), regex);
    };
  } catch (const std::regex_error& error) {
    throw std::runtime_error(fmt::format("--refusal '{}' is no regular expression: {}", *pattern, error.what()));
  }
}

bool failedToStart(const Trace& trace) {
  constexpr std::array signs{"ModuleNotFoundError",  "ImportError",        "SyntaxError",
                             "NoClassDefFoundError", "Cannot find module", "LoadError"};
  return std::ranges::any_of(signs, [&](const char* sign) { return contains(trace.type + trace.message, sign); });
}

std::string lastWords(const Execution& execution) {
  const Lines lines = filledLines(execution.errors.empty() ? execution.output : execution.errors);
  const auto last = std::span(lines).last(std::min<std::size_t>(lines.size(), 8));
  return last.empty() ? "it printed nothing" : fmt::format("it printed:\n| {}", fmt::join(last, "\n| "));
}

/// Wine's debugger and some persistent loaders print their traces to standard output.
std::string logOf(const Trace& trace, const Execution& execution) {
  const bool needsOutput = trace.type.starts_with("Wine") || !contains(execution.errors, trace.lines.front());
  return needsOutput ? execution.errors + execution.output : execution.errors;
}

}  // namespace

Loader::Loader(LoaderOptions options, unsigned workers)
    : options_(std::move(options)),
      scratch_(placeForInputs(options_, workers)),
      quickSettings_(sanitizerSettings(options_, SanitizerMode::Quick)),
      leaksCount_(leaksCount(options_)),
      matchesRefusal_(compileRefusal(options_.refusal)) {
  if (options_.command.empty()) {
    throw std::runtime_error("end with the loader's command and @@ for the input file, as in: -- ./loader @@");
  }
  if (options_.persistent && takesPathAsArgument(options_)) {
    throw std::runtime_error("under --persistent the loader reads each path from standard input, so leave out @@");
  }
  for (unsigned worker = 0; worker < workers; ++worker) {
    runners_.emplace_back(options_, fmt::format("{}/{}", scratch_.path(), worker));
  }
  const Input example{write(neurosis::generator::exampleModel()), ""};
  const double seconds = options_.persistent ? longestStart : options_.timeout.value_or(longestStart);
  const Stopwatch elapsed;
  example_ = runners_[0].runFresh(example, {}, {seconds, 0, quickSettings_});
  startSeconds_ = example_.end == Execution::End::OutOfTime ? 0 : elapsed.seconds();
  timeout_ = options_.timeout.value_or(std::max(1.0, 10 * startSeconds_));
  if (const auto trace = traceOf(example_); trace && failedToStart(*trace)) {
    throw std::runtime_error("the loader cannot start; " + lastWords(example_));
  }
  if (!options_.persistent && contains("\n" + example_.output, "\ndatfuzz: ")) {
    throw std::runtime_error("the loader answers like one that reads paths from standard input, so add --persistent");
  }
  exampleVerdict_ = judge(example_, {example, {}, 0}, seconds);
  const bool crashed = exampleVerdict_.failure && exampleVerdict_.failure->kind == Kind::Crash &&
                       (example_.end == Execution::End::Signalled || contains(example_.errors, "Sanitizer"));
  if (options_.persistent && !example_.isAnswered() && !crashed && !interrupted()) {
    throw std::runtime_error(
        fmt::format("the loader gave no answer to the first path; {}\nunder --persistent it must print and flush the "
                    "line 'datfuzz: loaded', 'datfuzz: refused' or 'datfuzz: crashed'",
                    lastWords(example_)));
  }
}

void Loader::requireExampleLoads() const {
  const std::optional<LoaderFailure>& failure = exampleVerdict_.failure;
  if (failure && failure->kind == Kind::RejectsValid) {
    const std::string_view duty = takesPathAsArgument(options_)
                                      ? "it must exit with 0 when it has loaded the file that @@ stands for"
                                      : "the command has no @@ for the file, so the model was on its standard input";
    const std::string how = options_.persistent
                                ? "\n" + lastWords(example_)
                                : fmt::format(", with exit code {}\n{}\n{}", example_.code, lastWords(example_), duty);
    throw std::runtime_error("the loader refuses the plainest model, the example of the format's description" + how);
  }
  if (failure && failure->kind == Kind::Misread && !neurosis::read(example_.output).isModel) {
    throw std::runtime_error(
        "under --compare the loader must print what it read as .dat text, but it printed no model");
  }
}

void Loader::inParallel(std::size_t tasks, const std::function<void(std::size_t, unsigned)>& work) {
  neurosis::parallelFor(static_cast<unsigned>(runners_.size()), tasks, work);
  // A process dies with the thread that started it.
  std::ranges::for_each(runners_, &Runner::endProcess);
}

Verdict Loader::test(const Input& input, unsigned worker, Patience patience) {
  const Job job{input, {}, worker};
  if (!options_.persistent) {
    return testFresh(job, patience);
  }
  const double seconds = timeLimit(job, patience);
  Execution execution = runners_[worker].run(input, {seconds, 4 * startSeconds_, quickSettings_});
  if (execution.end == Execution::End::Exited && execution.code == 0) {
    // It may have left after its last answer, without seeing this input.
    execution = runners_[worker].run(input, {seconds, 4 * startSeconds_, quickSettings_});
  }
  return judge(execution, job, seconds);
}

Verdict Loader::testFresh(const TestCase& test, unsigned worker, Patience patience) {
  return testFresh({test.input, test.before, worker}, patience);
}

Verdict Loader::testFresh(const Job& job, Patience patience) {
  const double seconds = timeLimit(job, patience);
  Execution execution = runFresh(job, seconds, quickSettings_);
  // A loader that sat idle may have waited for a disk.
  if (execution.end == Execution::End::OutOfTime && patience == Patience::Full &&
      execution.processorSeconds < seconds / 2) {
    execution = runFresh(job, seconds, quickSettings_);
  }
  Verdict verdict = judge(execution, job, seconds);
  if (verdict.failure && options_.persistent && !job.before.empty()) {
    verdict.failure->trigger = afterOtherInputs;
  }
  return verdict;
}

void Loader::completeAccount(Finding& finding, unsigned worker) {
  const Job job{finding.test.input, finding.test.before, worker};
  LoaderFailure& failure = finding.failure;
  if (failure.kind == Kind::Crash && contains(failure.log, "Sanitizer")) {
    const Execution execution = runWithSymbols(job);
    if (const auto trace = traceOf(execution); trace && !interrupted()) {
      failure.log = logOf(*trace, execution);
    }
  }
  const double seconds = timeLimit(job, failure.kind == Kind::Hang ? Patience::Brief : Patience::Full);
  const Execution plain = runFresh(job, seconds, sanitizerSettings(options_, SanitizerMode::Defaults));
  const std::optional<Trace> trace = findTrace(plain.errors, "", true, false);
  if (interrupted()) {
    return;
  }
  if (trace && contains(trace->type, "Sanitizer")) {
    finding.needsSettings = plain.code == 0 || crashWithTrace(*trace, "").symptom != failure.symptom;
  } else {
    finding.needsSettings = contains(failure.log, "Sanitizer");
  }
}

std::string Loader::commandLine(const Finding& finding, std::span<const std::string> paths) const {
  return datfuzz::commandLine(options_, paths,
                              finding.needsSettings ? sanitizerSettingsForShell(options_, finding.failure.log) : "");
}

Execution Loader::runFresh(const Job& job, double seconds, const std::vector<std::string>& environment) {
  return runners_[job.worker].runFresh(job.input, job.before, {seconds, 4 * startSeconds_, environment});
}

Execution Loader::runWithSymbols(const Job& job) {
  return runFresh(job, timeLimit(job, Patience::Full) + secondsForSymbols,
                  sanitizerSettings(options_, SanitizerMode::WithSymbols));
}

double Loader::timeLimit(const Job& job, Patience patience) {
  double allowance = 0;
  if (const std::size_t bytes = job.input.bytes(); bytes > largeInputBytes) {
    // A slow language is no hang. What is far slower than its own pace on a middling model is.
    std::call_once(measured_, [&] {
      using namespace neurosis::generator;
      const Input strip{writeBriefly(shaped(Shape::Strip, 5000)), ""};
      const double spent = runFresh({strip, {}, job.worker}, timeout_, quickSettings_).processorSeconds;
      secondsPerByte_ = std::max(0.0, spent - example_.processorSeconds) / static_cast<double>(strip.text.size());
    });
    allowance = 4 * secondsPerByte_ * static_cast<double>(bytes);
  }
  if (patience == Patience::Brief) {
    return std::min(timeout_, 0.05 + (options_.persistent ? 0 : 4 * startSeconds_)) + allowance;
  }
  return std::max(timeout_, timeout_ / 2 + allowance) * (patience == Patience::Double ? 2 : 1);
}

std::optional<Trace> Loader::traceOf(const Execution& execution) const {
  const bool hasCrashed = execution.end == Execution::End::AnsweredCrash;
  std::optional<Trace> trace = findTrace(execution.errors, execution.output, leaksCount_, hasCrashed);
  if (!trace && execution.end == Execution::End::Exited && execution.code == windowsAbortCode &&
      runsUnderWine(options_.command)) {
    return Trace{.type = "Wine: abort", .message = "exit code 3", .lines = filledLines(execution.errors)};
  }
  return trace;
}

LoaderFailure Loader::crashOf(Trace trace, const Execution& execution, const Job& job) {
  if (!trace.needsSymbols) {
    return crashWithTrace(trace, logOf(trace, execution));
  }
  constexpr std::size_t framesCompared = 10;
  std::string addresses = trace.type;
  for (const Place& frame : std::span(trace.stack).first(std::min(framesCompared, trace.stack.size()))) {
    addresses += frame.file;
  }
  std::unique_lock lock(namedLock_);
  if (!named_.contains(addresses)) {
    lock.unlock();
    const Execution again = runWithSymbols(job);
    const std::optional<Trace> named = traceOf(again);
    if (!named || named->stack.empty()) {
      return crashWithTrace(trace, execution.errors);
    }
    lock.lock();
    named_.emplace(addresses, NamedStack{named->stack, again.errors});
  }
  trace.stack = named_.at(addresses).stack;
  return crashWithTrace(trace, named_.at(addresses).log);
}

Verdict Loader::judge(const Execution& execution, const Job& job, double seconds) {
  const std::optional<Trace> trace = traceOf(execution);
  const bool isRefusal = trace && std::ranges::any_of(trace->lines, matchesRefusal_);
  std::optional<LoaderFailure> failure;
  if (trace && !isRefusal) {
    failure = crashOf(*trace, execution, job);
  } else if (!trace || execution.end == Execution::End::OutOfMemory) {
    failure = failureWithoutTrace(execution, job.input, seconds, options_.memoryMegabytes);
  }
  if (interrupted()) {
    return {};
  }
  if (failure) {
    failure->trigger = triggerOf(job.input);
    return {false, failure};
  }
  const bool loaded = !trace && execution.code == 0;
  return {loaded, wrongResult(execution, job.input, loaded, options_.compare)};
}

}  // namespace datfuzz
