#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <utility>

#include "commands/commands.hpp"
#include "config/nearest.hpp"
#include "neurosis/text.hpp"
#include "project/model_name.hpp"
#include "system/escape.hpp"
#include "system/files.hpp"
#include "system/runtime.hpp"
#include "system/typed_path.hpp"

namespace neurosis::cli {
namespace {

using system::Stream;

bool exists(const std::string& typed) {
  return system::kindOf(system::currentFolder().resolve(typed)).has_value();
}

void declare(CLI::App& parser, const CommandSpec& command, Arguments& arguments) {
  if (!command.operand.name.empty()) {
    CLI::Option* operand =
        parser.add_option(std::string(command.operand.name), arguments.operands, std::string(command.operandHelp));
    operand->type_name("")->required(command.operand.isRequired);
    if (!command.operand.isRepeatable) {
      operand->expected(1)->allow_extra_args(false);
    }
  }
  for (const OptionSpec& option : command.options) {
    const auto record = [&arguments, &option](const CLI::results_t& values) {
      arguments.options[option.name] = option.value.name.empty() ? CLI::results_t{} : values;
      return true;
    };
    CLI::Option* declared = parser.add_option(std::string(option.name), record, std::string(option.help));
    declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (option.value.name.empty()) {
      declared->expected(0)->disable_flag_override();
    } else {
      declared->type_name(std::string(option.value.name))->option_text(std::string(option.value.name));
    }
  }
}

/// Hook runners pass file names without `--`, so a model whose name starts with a dash must not become an option.
void protectModelNames(std::vector<std::string>& words) {
  for (std::string& word : words) {
    if (word.starts_with('-') && isModelName(word) && exists(word)) {
      word.insert(0, "./");
    }
  }
}

/// Gives each path the one spelling by which settings, baselines and reports know it.
void respellPaths(const CommandSpec& command, Arguments& arguments) {
  if (command.operand.isPath) {
    for (const std::string& typed : std::exchange(arguments.operands, {})) {
      std::ranges::move(system::expandWildcards(typed), std::back_inserter(arguments.operands));
    }
  }
  for (auto& [name, values] : arguments.options) {
    const ValueSpec& spec = std::ranges::find(command.options, name, &OptionSpec::name)->value;
    for (std::string& value : values) {
      if (spec.isPath || (spec.afterEquals && spec.afterEquals->isPath)) {
        const std::size_t start = spec.isPath ? 0 : value.find('=') + 1;
        value = value.substr(0, start) + system::storedSpelling(value.substr(start));
      }
    }
  }
}

/// The parser's own message would not name the nearest known word.
void requireKnownWords(const std::vector<std::string>& words, const CommandSpec* command) {
  std::vector<std::string_view> known;
  if (!command) {
    std::ranges::transform(commands(), std::back_inserter(known), &CommandSpec::name);
    if (!words.empty() && !words[0].starts_with('-')) {
      throw Failure(exists(words[0]) ? fmt::format("to check {}, run: datlint check {}", printable(words[0]),
                                                   system::shellWord(words[0]))
                                     : describeUnknown("command", words[0], known));
    }
    return;
  }
  known = {"--help"};
  std::ranges::transform(command->options, std::back_inserter(known), &OptionSpec::name);
  for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
    const std::string_view name = std::string_view(*word).substr(0, word->find('='));
    if (name.starts_with("--") && std::ranges::find(known, name) == known.end()) {
      throw Failure(describeUnknown("option", name, known));
    }
  }
}

Exit parseAndRun(std::vector<std::string> words) {
  const auto named = std::ranges::find(commands(), words.empty() ? "" : words[0], &CommandSpec::name);
  const CommandSpec* command = named == commands().end() ? nullptr : &*named;
  protectModelNames(words);
  requireKnownWords(words, command);

  // Only the command that is run gets its options declared, which keeps start-up short.
  CLI::App parser(std::string(command ? command->help : programSummary),
                  command ? fmt::format("datlint {}", command->name) : "datlint");
  parser.get_formatter()->column_width(28);
  Arguments arguments;
  if (command) {
    declare(parser, *command, arguments);
    words.erase(words.begin());
  } else {
    parser.set_version_flag("--version", "datlint " DATLINT_VERSION, "Print the version");
    parser.footer(fmt::format("Run `datlint COMMAND --help` for a command's options.\n{}", exitCodesHelp));
    parser.get_formatter()->label("SUBCOMMAND", "COMMAND");
    for (const CommandSpec& each : commands()) {
      parser.add_subcommand(std::string(each.name), std::string(each.help))->group("Commands");
    }
  }
  try {
    std::ranges::reverse(words);
    parser.parse(words);
  } catch (const CLI::CallForHelp&) {
    system::print(Stream::Output, parser.help());
    return Exit::Passed;
  } catch (const CLI::CallForVersion& version) {
    system::print(Stream::Output, fmt::format("{}\n", version.what()));
    return Exit::Passed;
  } catch (const CLI::ParseError& error) {
    throw Failure(fmt::format("{}; see `{} --help`", printable(error.what()), parser.get_name()));
  }
  if (!command) {
    system::print(Stream::Error, parser.help());
    return Exit::Trouble;
  }
  respellPaths(*command, arguments);
  return command->run(arguments);
}

}  // namespace

Exit runCommandLine(std::vector<std::string> words) {
  std::string problem;
  try {
    return parseAndRun(std::move(words));
  } catch (const Failure& failure) {
    problem = failure.what();
  } catch (const std::bad_alloc&) {
    problem = "out of memory";
  } catch (const std::exception& error) {
    problem = printable(error.what());
  }
  try {
    system::print(Stream::Error, fmt::format("datlint: {}\n", problem));
  } catch (const std::system_error&) {
    // With standard error gone too, the exit status is all that is left.
    return Exit::Trouble;
  }
  return Exit::Trouble;
}

}  // namespace neurosis::cli
