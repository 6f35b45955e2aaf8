#include <fmt/format.h>

#include "commands/completions.hpp"
#include "commands/escape_each.hpp"

namespace neurosis::cli {
namespace {

constexpr std::string_view fishStart = R"sh(# fish completion for datlint, written by `datlint completions fish`.
function __datlint_runs --argument-names command
    set -l words (commandline -opc)
    test "$words[2]" = "$command"
end

function __datlint_value
    commandline -ct | string replace -r -- '^--[^=]*=' ''
end

function __datlint_list
    set -l done (__datlint_value | string match -r -- '.*,')
    printf '%s\n' "$done"$argv
end

# The keys until one is typed; after it the values, or files if there are none.
function __datlint_pair --argument-names keys values
    set -l parts (__datlint_value | string split -m 1 =)
    if not set -q parts[2]
        string split ' ' -- $keys
    else if test -n "$values"
        printf '%s\n' $parts[1]=(string split ' ' -- $values)
    else
        printf '%s\n' $parts[1]=(__fish_complete_path "$parts[2]")
    end
end

complete -c datlint -f
complete -c datlint -l help -d 'Print the help'
complete -c datlint -n '__datlint_runs ""' -l version -d 'Print the version'
)sh";

std::string fishWord(std::string_view text) {
  return "'" + escapeEach(text, "'\\") + "'";
}

std::string fishOffer(const ValueSpec& value) {
  if (value.isPath) {
    return "-F";
  }
  if (value.afterEquals) {
    return fmt::format(R"(-f -a '(__datlint_pair "{}" "{}")')", wordsOf(value), wordsOf(*value.afterEquals));
  }
  return fmt::format(fmt::runtime(isCommaList(value) ? "-f -a '(__datlint_list {})'" : "-f -a '{}'"), wordsOf(value));
}

}  // namespace

std::string fishCompletions() {
  std::string script(fishStart);
  for (const CommandSpec& command : commands()) {
    script += fmt::format("\ncomplete -c datlint -n '__datlint_runs \"\"' -a {} -d {}\n", command.name,
                          fishWord(command.help));
    const std::string start = fmt::format("complete -c datlint -n '__datlint_runs {}'", command.name);
    if (!command.operand.name.empty()) {
      // -F would also bring files after each option that takes something else.
      script += fmt::format(
          "{} {}\n", start,
          command.operand.isPath ? "-a '(__fish_complete_path (commandline -ct))'" : fishOffer(command.operand));
    }
    for (const OptionSpec& option : command.options) {
      script += fmt::format("{} -l {} -d {}{}\n", start, option.name.substr(2), fishWord(option.help),
                            option.value.name.empty() ? "" : " -r " + fishOffer(option.value));
    }
  }
  return script;
}

}  // namespace neurosis::cli
