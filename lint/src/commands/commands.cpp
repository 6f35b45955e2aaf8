#include "commands/commands.hpp"

#include <array>

#include "commands/completions.hpp"
#include "neurosis/rule.hpp"
#include "report/formats.hpp"

namespace neurosis::cli {
namespace {

using Words = std::vector<std::string>;

template <typename Items>
Words namesOf(const Items& items, std::string_view suffix = "") {
  Words names;
  for (const auto* item : items) {
    names.push_back(std::string(item->name).append(suffix));
  }
  return names;
}

Words ruleWords() {
  return namesOf(allRules());
}
Words ruleSettingWords() {
  return namesOf(allRules(), "=");
}
Words formatWords() {
  return namesOf(reportFormats());
}
Words reportWords() {
  return namesOf(reportFormats(), "=");
}
Words levelWords() {
  return {"note", "warning", "error"};
}
Words ruleLevelWords() {
  return {"off", "note", "warning", "error"};
}
Words colorWords() {
  return {"auto", "always", "never"};
}
Words diffWords() {
  return {"text", "json"};
}
Words listingWords() {
  return {"text", "json", "markdown", "schema"};
}

constexpr ValueSpec fileValue{.name = "FILE", .isPath = true};
constexpr ValueSpec ruleLevelValue{"LEVEL", ruleLevelWords};
constexpr ValueSpec pathOperands{.name = "PATH", .isPath = true, .isRepeatable = true};
constexpr std::string_view pathsHelp = "Files, folders to search for *.dat (default .), or - for standard input";

constexpr OptionSpec configOption{"--config", "Use these settings for every model, not the nearest datlint.json",
                                  fileValue};
constexpr OptionSpec forceExcludeOption{"--force-exclude", "Apply \"exclude\" to files named on the command line too"};
constexpr OptionSpec stdinNameOption{"--stdin-filename", "The path that standard input stands for", fileValue};
constexpr OptionSpec jobsOption{"--jobs", "Threads to use (default: one for each core)", {"N"}};
constexpr OptionSpec colorOption{
    "--color", "auto (on a terminal, unless NO_COLOR is set), always or never", {"WHEN", colorWords}};
constexpr OptionSpec quietOption{"--quiet", "Print no summary"};

constexpr std::array checkOptions{
    OptionSpec{
        "--format", "text (default), concise, json, sarif, github, gitlab, junit or html", {"NAME", formatWords}},
    OptionSpec{"--report",
               "Also write that report to a file; repeatable",
               {"NAME=FILE", reportWords, false, true, false, &fileValue}},
    OptionSpec{"--rule",
               "Set a rule to off, note, warning or error; repeatable",
               {"RULE=LEVEL", ruleSettingWords, false, true, false, &ruleLevelValue}},
    OptionSpec{"--select",
               "Run only these content rules, as warnings if off; format rules always run",
               {"RULE,...", ruleWords, false, true}},
    OptionSpec{"--fail-on", "The lowest level that fails: note, warning or error (default)", {"LEVEL", levelWords}},
    OptionSpec{"--max-per-rule",
               "Findings listed for each rule and file; 0 for all (default 10; more for sarif and gitlab)",
               {"N"}},
    OptionSpec{"--fix", "Apply the safe fixes"},
    OptionSpec{"--unsafe-fixes", "With --fix or --diff, also those that remove records or guess what was meant"},
    OptionSpec{"--diff", "Print the fixes as a patch, and change no file"},
    OptionSpec{"--staged", "Check what the next commit would hold, and the models that its changes affect"},
    OptionSpec{
        "--since", "Check the models that have changed since this branch left REV, and show what is new", {"REV"}},
    OptionSpec{"--pre-commit", "For the pre-commit framework: check the commit, the push, or else the files named"},
    OptionSpec{"--baseline", "Excuse the findings that this file records", fileValue},
    OptionSpec{"--update-baseline", "Record the findings of this run in the baseline"},
    OptionSpec{"--excuse-errors", "With --update-baseline, record new errors too"},
    OptionSpec{"--prune-baseline", "Drop what has been mended from the baseline, and add nothing"},
    OptionSpec{"--deny-lfs-pointers", "Make a texture that is only a Git LFS pointer an error"},
    configOption,
    forceExcludeOption,
    stdinNameOption,
    jobsOption,
    colorOption,
    quietOption,
};

constexpr std::array diffOptions{
    OptionSpec{"--since", "Compare each changed model with how it was where this branch left REV", {"REV"}},
    OptionSpec{"--format", "text (default) or json", {"NAME", diffWords}},
    jobsOption,
};

constexpr std::array formatOptions{
    OptionSpec{"--check", "Name the files that would change, and change none"},
    OptionSpec{"--diff", "Print the changes as a patch, and change no file"},
    configOption,
    forceExcludeOption,
    stdinNameOption,
    jobsOption,
    colorOption,
    quietOption,
};

constexpr std::array rulesOptions{
    OptionSpec{"--format",
               "text (default), json, markdown, or schema for the JSON Schema of datlint.json",
               {"NAME", listingWords}},
};

constexpr std::array commandTable{
    CommandSpec{"check", "Check models, and fix what can be fixed", pathOperands, pathsHelp, checkOptions, runCheck},
    CommandSpec{"diff", "Say how two versions of a model differ in what they draw", pathOperands,
                "The old and the new model; with --since, files and folders to keep to", diffOptions, runDiff},
    CommandSpec{"format", "Give models the layout of the engine's example", pathOperands, pathsHelp, formatOptions,
                runFormat},
    CommandSpec{"rules", "List the rules", {}, {}, rulesOptions, runRules},
    CommandSpec{"explain",
                "Explain a rule, with examples",
                {"RULE", ruleWords, false, false, true},
                "The rule's name",
                {},
                runExplain},
    CommandSpec{"init", "Write a datlint.json for the models below this folder", {}, {}, {}, runInit},
    CommandSpec{"install-hook", "Make git check each commit and merge in this repository", {}, {}, {}, runInstallHook},
    CommandSpec{"server", "Serve an editor, by the Language Server Protocol", {}, {}, {}, runServer},
    CommandSpec{"completions",
                "Print the completion script for a shell",
                {"SHELL", shellNames, false, false, true},
                "bash, zsh or fish",
                {},
                runCompletions},
    CommandSpec{"manual", "Print the manual page, as man reads it", {}, {}, {}, runManual},
};

}  // namespace

std::span<const CommandSpec> commands() {
  return commandTable;
}

std::span<const std::string> Arguments::values(std::string_view option) const {
  const auto given = options.find(option);
  return given == options.end() ? std::span<const std::string>() : given->second;
}

std::optional<std::string> Arguments::value(std::string_view option) const {
  return values(option).empty() ? std::nullopt : std::optional(values(option).back());
}

}  // namespace neurosis::cli
