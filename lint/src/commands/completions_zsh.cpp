#include <fmt/format.h>

#include "commands/completions.hpp"
#include "commands/escape_each.hpp"
#include "system/escape.hpp"

namespace neurosis::cli {
namespace {

constexpr std::string_view zshScript = R"sh(#compdef datlint
# zsh completion for datlint, written by `datlint completions zsh`.
_datlint() {{
  local -a names=(
{}  )
  if (( CURRENT == 2 )); then
    [[ $PREFIX == -* ]] && names=('--help:Print the help' '--version:Print the version')
    _describe command names
    return
  fi
  shift words
  (( CURRENT-- ))
  case $words[1] in
{}  esac
}}

# Loaded from $fpath, this file is the function's first call. Otherwise it is being sourced.
if [[ $funcstack[1] == _datlint ]]; then
  _datlint "$@"
else
  compdef _datlint datlint
fi
)sh";

std::string zshPlainOffer(const ValueSpec& value) {
  if (value.isPath) {
    return "_files";
  }
  return value.words ? fmt::format("{}compadd - {}", isCommaList(value) ? "_sequence " : "", wordsOf(value)) : " ";
}

/// The ":message:action" that ends a specification of `_arguments`.
std::string zshOffer(const ValueSpec& value) {
  if (!value.afterEquals) {
    return fmt::format(":{}:{}", value.name, zshPlainOffer(value));
  }
  return fmt::format(R"(:{}:{{if compset -P 1 "*="; then {}; else compadd -S "" - {}; fi}})", value.name,
                     zshPlainOffer(*value.afterEquals), wordsOf(value));
}

std::string zshCase(const CommandSpec& command) {
  std::string text = fmt::format("    ({})\n      _arguments -S '--help[Print the help]'", command.name);
  const auto add = [&](const std::string& specification) {
    text += " \\\n        " + system::shellWord(specification, system::Shell::Posix);
  };
  for (const OptionSpec& option : command.options) {
    const bool takesValue = !option.value.name.empty();
    add(fmt::format("{}{}{}[{}]{}", option.value.isRepeatable ? "*" : "", option.name, takesValue ? "=" : "",
                    escapeEach(option.help, "[]:\\"), takesValue ? zshOffer(option.value) : ""));
  }
  if (!command.operand.name.empty()) {
    add((command.operand.isRepeatable ? "*" : "1") + zshOffer(command.operand));
  }
  return text + "\n      ;;\n";
}

}  // namespace

std::string zshCompletions() {
  std::string names;
  std::string cases;
  for (const CommandSpec& command : commands()) {
    names += fmt::format("    {}\n",
                         system::shellWord(fmt::format("{}:{}", command.name, command.help), system::Shell::Posix));
    cases += zshCase(command);
  }
  return fmt::format(zshScript, names, cases);
}

}  // namespace neurosis::cli
