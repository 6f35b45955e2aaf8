#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "commands/common.hpp"
#include "commands/saving.hpp"
#include "neurosis/text.hpp"
#include "neurosis/tidy.hpp"
#include "report/describe.hpp"
#include "report/formats.hpp"
#include "system/escape.hpp"

namespace neurosis::cli {
namespace {

struct Formatted {
  enum class State : std::uint8_t { Unread, Tidy, Changed, ReadOnly, Broken };

  State state = State::Unread;
  /// For standard output.
  std::vector<std::string> output;
  FileReport errors;
};

using State = Formatted::State;

FileReport formatErrorsOf(Snapshot& snapshot, const Target& target, Document document) {
  Settings settings;
  for (std::size_t rule = 0; rule < allRules().size(); ++rule) {
    settings.setLevel(rule, Level::Off);
  }
  TextureFinder textures(snapshot, target.path);
  LintResult result = lint(std::move(document), settings, textures, {.limitPerRule = usualLimit});
  FileReport file{.path = target.shown};
  describeFile(file, result, false);
  return file;
}

Formatted formatModel(const Arguments& arguments, Session& session, const Target& target, const Bytes& bytes,
                      unsigned jobs) {
  Document document = readModel(bytes, usualLimit, jobs);
  if (!document.errors.empty()) {
    return {State::Broken, {}, formatErrorsOf(session.snapshot(), target, std::move(document))};
  }
  std::vector<Change> changes;
  std::optional<std::string> text = tidy(document, jobs, arguments.has("--diff") ? &changes : nullptr);
  bytes.requireWhole();
  Formatted result{text ? State::Changed : State::Tidy, {}, {}};
  if (arguments.has("--check")) {
    result.output = {text ? fmt::format("{}: not formatted\n", system::printableLine(target.shown)) : ""};
  } else if (arguments.has("--diff")) {
    result.output = text ? patchForModel(session.snapshot(), target, bytes.view(), *text, changes, jobs) : Patch();
  } else if (target.path == session.standardInput()) {
    result.output.push_back(text ? std::move(*text) : std::string(bytes.view()));
  } else if (text && system::isReadOnly(target.file())) {
    result.state = State::ReadOnly;
  } else if (text) {
    attempt("cannot write it", [&] { saveModel(target, *text, bytes); });
  }
  return result;
}

std::string summarizeFormatting(const std::vector<Formatted>& results, bool isPreview) {
  const auto files = [&](State state) { return std::ranges::count(results, state, &Formatted::state); };
  std::string text = fmt::format("{} {}; {} already formatted", isPreview ? "Would format" : "Formatted",
                                 counted(files(State::Changed), "file"), files(State::Tidy));
  if (files(State::Broken) > 0) {
    text += fmt::format("; {} left alone for format errors", files(State::Broken));
  }
  return text + ".\n";
}

}  // namespace

Exit runFormat(const Arguments& arguments) {
  forbidTogether(arguments, "--check", "--diff");
  const bool isPreview = arguments.has("--check") || arguments.has("--diff");
  // Standard output may be taken by a patch or a model, and errors must not end up in either.
  const bool isOutputText = !arguments.has("--diff") && (isPreview || !readsStandardInput(arguments));
  const bool color = usesColor(arguments, isOutputText ? system::Stream::Output : system::Stream::Error);

  Session session(arguments);
  Targets targets = session.findTargets();
  printRemarks(targets);
  std::vector<Formatted> results(targets.models.size());
  forEachModel(
      session.snapshot(), targets, jobsIn(arguments),
      [&](std::size_t model, const Bytes& bytes, unsigned jobs) {
        results[model] = formatModel(arguments, session, targets.models[model], bytes, jobs);
      },
      "format");

  Report broken = newReport();
  std::vector<std::string> outputs;
  // A link and its target give the same patch.
  std::set<Path> patched;
  bool fails = false;
  for (std::size_t model = 0; model < results.size(); ++model) {
    Formatted& result = results[model];
    if (!result.output.empty() && (!arguments.has("--diff") || patched.insert(targets.models[model].file()).second)) {
      std::ranges::move(result.output, std::back_inserter(outputs));
    }
    fails = fails || result.state == State::Broken || result.state == State::ReadOnly ||
            (isPreview && result.state == State::Changed);
    if (result.state == State::Broken) {
      broken.files.push_back(std::move(result.errors));
    } else if (result.state == State::ReadOnly) {
      printError(
          fmt::format("{} is read-only, and was not formatted.\n", system::printableLine(targets.models[model].shown)));
    }
  }
  const std::string errors = requireFormat("text").write(broken, {.color = color});
  printOutput(isOutputText ? errors : "");
  if (arguments.has("--diff") || (!isOutputText && system::isTerminal(system::Stream::Output))) {
    printPatches(std::move(outputs));
  } else {
    std::ranges::for_each(outputs, printOutput);
  }
  printError(isOutputText ? "" : errors);
  printTroubles(targets.troubles);
  if (!arguments.has("--quiet")) {
    printError(summarizeFormatting(results, isPreview));
  }
  if (!targets.troubles.empty()) {
    return Exit::Trouble;
  }
  return fails ? Exit::Failed : Exit::Passed;
}

}  // namespace neurosis::cli
