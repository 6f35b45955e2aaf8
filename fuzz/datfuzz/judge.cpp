#include "datfuzz/judge.hpp"

#include <fmt/format.h>

#include "datfuzz/compare.hpp"
#include "datfuzz/supervisor.hpp"
#include "datfuzz/text.hpp"
#include "generator/label.hpp"
#include "neurosis/text.hpp"

namespace datfuzz {
namespace {

std::string excerpt(std::string_view message) {
  constexpr std::size_t longest = 160;
  return neurosis::printable(message.substr(0, longest)) + (message.size() > longest ? "..." : "");
}

std::string withMessage(const std::string& text, std::string_view message) {
  return message.empty() ? text : fmt::format("{}: {}", text, excerpt(message));
}

std::string_view lastMessage(const Execution& execution) {
  return lastLine(execution.errors.empty() ? execution.output : execution.errors);
}

/// With no trace, the last words are all that tells one crash from another.
LoaderFailure crashWithLastWords(const std::string& what, std::string_view message, const Execution& execution) {
  return {Kind::Crash, what + gistOf(message), "", withMessage(what, message), execution.errors};
}

}  // namespace

LoaderFailure crashWithTrace(const Trace& trace, const std::string& log) {
  const std::string place = trace.place();
  // What a sanitizer calls a bad access depends on where it lands, so there the place alone decides.
  std::string group = contains(trace.type, "Sanitizer") ? place : trace.type + place + openingWords(trace.message);
  if (place.empty()) {
    group = trace.type + gistOf(trace.message);
  }
  // All undefined behaviour has one type, and the first words of its message say which it is.
  const bool typeIsVague = trace.type == "UndefinedBehaviorSanitizer";
  const std::string symptom = trace.type + (typeIsVague ? openingWords(trace.message) : "");
  const std::string headline = excerpt(trace.type) + (place.empty() ? "" : " in " + neurosis::printable(place));
  return {Kind::Crash, group, symptom, withMessage(headline, trace.message), log, trace.stack};
}

std::optional<LoaderFailure> failureWithoutTrace(const Execution& execution, const Input& input, double seconds,
                                                 std::uint32_t memoryMegabytes) {
  switch (execution.end) {
    case Execution::End::OutOfTime: {
      // From outside, hangs differ only by their inputs.
      const std::string size = input.text.size() > largeInputBytes ? "large" : "small";
      return LoaderFailure{Kind::Hang, size, "", fmt::format("no end within {:.3g} s on a {} model", seconds, size),
                           execution.errors};
    }
    case Execution::End::OutOfMemory:
      return LoaderFailure{Kind::Crash, "memory", "", fmt::format("more than {} MB of memory", memoryMegabytes),
                           execution.errors};
    case Execution::End::AnsweredCrash:
      return crashWithLastWords("the loader answered 'crashed'", lastMessage(execution), execution);
    default:
      const int signal = execution.end == Execution::End::Signalled ? execution.code : signalBehindExit(execution.code);
      if (signal == 0) {
        return std::nullopt;
      }
      return crashWithLastWords(signalName(signal), lastLine(execution.errors), execution);
  }
}

std::optional<LoaderFailure> wrongResult(const Execution& execution, const Input& input, bool loaded, bool compare) {
  using neurosis::generator::Expectation;
  const neurosis::Document document = neurosis::read(input.text, {.limitPerRule = 1});
  std::optional<LoaderFailure> failure;
  if (loaded && document.errors.empty()) {
    failure = compare ? findMisreading(document.model, execution.output) : std::nullopt;
  } else if (loaded || document.errors.empty()) {
    const neurosis::generator::Label label = neurosis::generator::labelOf(document, input.images.empty());
    if (label.expectation == Expectation::Reject) {
      failure = {Kind::AcceptsInvalid, std::string(label.reason), "",
                 fmt::format("loaded a file with {}", label.reason)};
    } else if (label.expectation == Expectation::Accept) {
      const std::string_view message = lastMessage(execution);
      const std::string how = execution.isAnswered() ? "" : fmt::format(" with exit code {}", execution.code);
      failure = {Kind::RejectsValid, fmt::format("{} {}", execution.code, gistOf(message)), "",
                 withMessage("refused a valid model" + how, message)};
    }
  }
  if (failure) {
    failure->log = execution.errors;
  }
  return failure;
}

}  // namespace datfuzz
