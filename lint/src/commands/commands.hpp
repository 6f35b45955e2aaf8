// The one table of commands and options. The parser, the help, the manual and the completions all follow it.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "failure.hpp"

namespace neurosis::cli {

/// What an option or a command takes.
struct ValueSpec {
  /// As the help shows it. Empty if nothing is taken.
  std::string_view name{};
  /// The words to offer for it, if there is a list.
  std::vector<std::string> (*words)() = nullptr;
  bool isPath = false;
  bool isRepeatable = false;
  bool isRequired = false;
  /// For a pair such as NAME=FILE: its second half.
  const ValueSpec* afterEquals = nullptr;
};

struct OptionSpec {
  /// With its two dashes.
  std::string_view name;
  std::string_view help;
  ValueSpec value{};
};

/// What was typed. An option that takes nothing has an empty list.
struct Arguments {
  std::vector<std::string> operands;
  std::map<std::string_view, std::vector<std::string>> options;

  bool has(std::string_view option) const { return options.contains(option); }
  /// The last that was given.
  std::optional<std::string> value(std::string_view option) const;
  std::span<const std::string> values(std::string_view option) const;
};

struct CommandSpec {
  std::string_view name;
  std::string_view help;
  ValueSpec operand{};
  std::string_view operandHelp{};
  std::span<const OptionSpec> options{};
  Exit (*run)(const Arguments& arguments) = nullptr;
};

inline constexpr std::string_view programSummary = "Check, fix and format the Neurosis engine's .dat models.";
inline constexpr std::string_view exitCodesHelp =
    "Exit status: 0 if nothing is at or above --fail-on, 1 if something is, 2 if the job could not be done.";

std::span<const CommandSpec> commands();

/// Parses the words after the program's name, runs the command, and reports what goes wrong.
Exit runCommandLine(std::vector<std::string> words);

Exit runCheck(const Arguments& arguments);
Exit runDiff(const Arguments& arguments);
Exit runFormat(const Arguments& arguments);
Exit runRules(const Arguments& arguments);
Exit runExplain(const Arguments& arguments);
Exit runInit(const Arguments& arguments);
Exit runInstallHook(const Arguments& arguments);
Exit runServer(const Arguments& arguments);
Exit runCompletions(const Arguments& arguments);
Exit runManual(const Arguments& arguments);

}  // namespace neurosis::cli
