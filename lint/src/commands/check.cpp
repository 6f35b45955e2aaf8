#include <fmt/format.h>

#include <algorithm>

#include "commands/check_run.hpp"
#include "commands/common.hpp"
#include "neurosis/text.hpp"
#include "report/formats.hpp"
#include "system/escape.hpp"

namespace neurosis::cli {
namespace {

struct Output {
  const ReportFormat* format;
  View view;
  /// As typed. Empty for standard output.
  std::string path;
  Path place{};
};

std::pair<std::string, std::string> splitPair(const std::string& text, std::string_view form) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos || equals + 1 == text.size()) {
    throw Failure(fmt::format("expected {}, but found {}", form, quote(text)));
  }
  return {text.substr(0, equals), text.substr(equals + 1)};
}

std::vector<Output> outputsIn(const Arguments& arguments) {
  std::vector<Output> outputs;
  const ReportFormat* main =
      attempt("--format", [&] { return &requireFormat(arguments.value("--format").value_or("text")); });
  outputs.push_back({main, {.color = usesColor(arguments, system::Stream::Output)}, ""});
  for (const std::string& report : arguments.values("--report")) {
    outputs.push_back(attempt("--report", [&] {
      const auto [name, path] = splitPair(report, "NAME=FILE");
      if (path == "-") {
        throw Failure("the report on standard output is chosen with --format");
      }
      return Output{&requireFormat(name), {}, path};
    }));
  }
  const std::optional<std::size_t> limit = numberOption(arguments, "--max-per-rule");
  for (Output& output : outputs) {
    output.view.limit = limit == 0 ? unlimited : limit.value_or(output.format->limit);
    output.view.isLimitChosen = limit.has_value();
  }
  return outputs;
}

void readRuleOptions(const Arguments& arguments, CheckPlan& plan) {
  for (const std::string& setting : arguments.values("--rule")) {
    attempt("--rule", [&] {
      const auto [name, level] = splitPair(setting, "RULE=LEVEL");
      const std::size_t rule = requireRule(name);
      plan.rules.levels.emplace_back(rule, requireLevel(level));
      requireAllowedLevel(rule, plan.rules.levels.back().second);
    });
  }
  for (const std::string& list : arguments.values("--select")) {
    plan.rules.selected.resize(allRules().size());
    if (list.find_first_not_of(", ") == std::string::npos) {
      throw Failure("--select names no rule");
    }
    for (const std::string_view name : split(list, ", ")) {
      if (!name.empty()) {
        plan.rules.selected[attempt("--select", [&] { return requireRule(name); })] = true;
      }
    }
  }
  if (const auto level = arguments.value("--fail-on")) {
    plan.failOn = attempt("--fail-on", [&] { return requireLevel(*level, Level::Note); });
  }
}

void requireSensibleOptions(const Arguments& arguments) {
  for (const std::string_view other : {"--fix", "--update-baseline", "--prune-baseline", "--since"}) {
    forbidTogether(arguments, "--staged", other);
    forbidTogether(arguments, "--pre-commit", other);
  }
  forbidTogether(arguments, "--update-baseline", "--prune-baseline");
  for (const std::string_view writes : {"--update-baseline", "--prune-baseline"}) {
    forbidTogether(arguments, "--diff", writes);
    forbidTogether(arguments, "--since", writes);
  }
  forbidTogether(arguments, "--diff", "--format");
  if (arguments.has("--unsafe-fixes") && !arguments.has("--fix") && !arguments.has("--diff")) {
    throw Failure("--unsafe-fixes needs --fix or --diff");
  }
  if (arguments.has("--excuse-errors") && !arguments.has("--update-baseline")) {
    throw Failure("--excuse-errors needs --update-baseline");
  }
  if (readsStandardInput(arguments) && (arguments.has("--staged") || arguments.has("--pre-commit"))) {
    throw Failure("a commit is read from git's index, not from standard input");
  }
  if (readsStandardInput(arguments) && arguments.has("--fix") && !arguments.has("--diff")) {
    throw Failure("--fix has no file to write for standard input; --diff prints the fixes");
  }
}

CheckPlan planOf(const Arguments& arguments, const std::vector<Output>& outputs) {
  CheckPlan plan;
  readRuleOptions(arguments, plan);
  plan.rules.denyLfsPointers = arguments.has("--deny-lfs-pointers");
  plan.rules.guardsFixes = arguments.has("--unsafe-fixes");
  plan.jobs = jobsIn(arguments);
  for (const Output& output : outputs) {
    const ReportFormat& format = *output.format;
    plan.limit = std::max(plan.limit, std::min(output.view.limit, format.limitInRun));
    if (format.limitInRun == unlimited) {
      plan.limitInEveryFile = std::max(plan.limitInEveryFile, output.view.limit);
    } else {
      plan.limitInRun = std::max(plan.limitInRun, format.limitInRun);
    }
    plan.needsShape = plan.needsShape || format.needsShape;
    plan.needsScenes = plan.needsScenes || format.needsScenes;
  }
  if (arguments.has("--fix") || arguments.has("--diff")) {
    plan.fixing = arguments.has("--diff") ? Fixing::Preview : Fixing::Apply;
  }
  plan.fixesUpTo = arguments.has("--unsafe-fixes") ? Safety::Unsafe : Safety::Safe;
  if (arguments.has("--update-baseline")) {
    plan.baselineMode = arguments.has("--excuse-errors") ? BaselineMode::UpdateWithErrors : BaselineMode::Update;
  } else if (arguments.has("--prune-baseline")) {
    plan.baselineMode = BaselineMode::Prune;
  }
  return plan;
}

Invocation invocationOf(const Arguments& arguments, Session& session) {
  Invocation invocation{.revision = session.revision(),
                        .readsStandardInput = session.standardInput().has_value(),
                        .currentFolder = session.onDisk().currentFolder(),
                        .usersFolder = session.usersFolder()};
  for (const std::string& path : arguments.operands) {
    invocation.paths.push_back(invocation.forUser(path));
  }
  for (const std::string option : {"--config", "--baseline", "--select", "--rule", "--stdin-filename"}) {
    for (const std::string& value : arguments.values(option)) {
      const bool isPath = option != "--select" && option != "--rule";
      invocation.options.insert(invocation.options.end(), {option, isPath ? invocation.forUser(value) : value});
    }
  }
  // The framework names every file of the commit, where --since finds the models by itself.
  if (arguments.has("--pre-commit") && invocation.revision) {
    invocation.paths.clear();
  } else if (arguments.has("--force-exclude")) {
    invocation.options.emplace_back("--force-exclude");
  }
  if (invocation.paths.empty() && invocation.usersFolder != invocation.currentFolder) {
    invocation.paths = {invocation.forUser(".")};
  }
  return invocation;
}

/// False if it could not be written, which does not stop the other reports.
bool writeOutput(const Report& report, const Output& output, Outputs& files) {
  try {
    std::string text = output.format->write(report, output.view);
    if (output.path.empty()) {
      printOutput(text);
    } else {
      text += output.format->isProse ? summarize(report, true, false) : "";
      files.write(output.place, text);
    }
    return true;
  } catch (const Failure& failure) {
    printError(fmt::format("datlint: {}\n", failure.what()));
    return false;
  }
}

std::string describeCuts(const Report& report, const std::vector<Output>& outputs) {
  std::string text;
  for (const Output& output : outputs) {
    const std::size_t most = output.format->limitInRun;
    if (most != unlimited && !output.view.isLimitChosen && totalsOf(report).all.total() > most) {
      text += fmt::format("The {} report lists at most {} findings, errors first.\n", output.format->name, most);
    }
  }
  return text;
}

}  // namespace

Exit runCheck(const Arguments& arguments) {
  requireSensibleOptions(arguments);
  std::vector<Output> outputs = outputsIn(arguments);
  const CheckPlan plan = planOf(arguments, outputs);
  Session session(arguments);
  Outputs files(session);
  for (Output& output : std::span(outputs).subspan(1)) {
    output.place = session.locate(output.path);
    files.claim(output.place);
  }
  CheckRun run = checkModels(session, files, plan);
  Report& report = run.report;
  report.invocation = invocationOf(arguments, session);

  bool isDone = report.troubles.empty();
  for (const Output& output : outputs) {
    if (output.path.empty() && arguments.has("--diff")) {
      printPatches(std::move(run.patches));
    } else {
      isDone = writeOutput(report, output, files) && isDone;
    }
  }
  printTroubles(report.troubles);
  const bool isIdleHook = report.files.empty() && (arguments.has("--staged") || arguments.has("--pre-commit"));
  if (!arguments.has("--quiet") && !isIdleHook) {
    const bool withRules = outputs[0].format->isProse || outputs[0].format->name == "concise";
    printError(run.remarks + describeCuts(report, outputs) +
               summarize(report, withRules, usesColor(arguments, system::Stream::Error)));
  }
  if (!isDone) {
    return Exit::Trouble;
  }
  return std::ranges::any_of(report.files, &FileReport::fails) ? Exit::Failed : Exit::Passed;
}

}  // namespace neurosis::cli
