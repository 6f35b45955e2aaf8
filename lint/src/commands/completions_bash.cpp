#include <fmt/format.h>

#include "commands/completions.hpp"

namespace neurosis::cli {
namespace {

constexpr std::string_view bashStart = R"sh(# bash completion for datlint, written by `datlint completions bash`.
_datlint() {
  local at=$COMP_CWORD word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} words='' files='' done='' option
  # bash makes each = a word of its own. After `--rule hole=` or `--rule=hole=`, the option is `--rule=`.
  if [[ $word == = ]]; then
    word='' at=$((at + 1))
  fi
  option=${COMP_WORDS[at - 1]}
  if [[ $option == = ]]; then
    option=${COMP_WORDS[at - 2]}
    if [[ $option != --* ]] && ((at > 3)); then
      option=${COMP_WORDS[at - 3]}=
      [[ $option == '==' ]] && option=${COMP_WORDS[at - 4]}=
    fi
  fi
  ((at == 1)) && command=''
  case "$command $option" in
)sh";

constexpr std::string_view bashEnd = R"sh(  esac
  mapfile -t COMPREPLY < <(compgen -P "$done" -W "$words" -- "${word#"$done"}")
  [[ -n $files ]] && compopt -o default
  [[ ${COMPREPLY[0]-} == *= ]] && compopt -o nospace
  return 0
}
complete -F _datlint datlint
)sh";

std::string bashOffer(const ValueSpec& value) {
  if (value.isPath) {
    return "files=yes";
  }
  return fmt::format("words='{}'{}", wordsOf(value), isCommaList(value) ? R"( done=${word%"${word##*,}"})" : "");
}

}  // namespace

std::string bashCompletions() {
  std::string script(bashStart);
  std::string names;
  for (const CommandSpec& command : commands()) {
    names += fmt::format("{} ", command.name);
    std::string options;
    for (const OptionSpec& option : command.options) {
      options += fmt::format("{} ", option.name);
      if (!option.value.name.empty()) {
        script += fmt::format("    '{} {}') {} ;;\n", command.name, option.name, bashOffer(option.value));
      }
      if (option.value.afterEquals) {
        script += fmt::format("    '{} {}=') {} ;;\n", command.name, option.name, bashOffer(*option.value.afterEquals));
      }
    }
    script += fmt::format("    '{} '*) if [[ $word == -* ]]; then words='{}--help'; else {}; fi ;;\n", command.name,
                          options, bashOffer(command.operand));
  }
  return script + fmt::format("    ' '*) words='{}--help --version' ;;\n{}", names, bashEnd);
}

}  // namespace neurosis::cli
