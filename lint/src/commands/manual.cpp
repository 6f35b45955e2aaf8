// `manual`: the man page, from the table of commands and the registry of rules.
#include <fmt/format.h>

#include "commands/common.hpp"
#include "commands/escape_each.hpp"
#include "neurosis/rule.hpp"

namespace neurosis::cli {
namespace {

/// A dash stays one that a shell takes, and `\&` keeps a line from being read as a request.
std::string roff(std::string_view text) {
  return "\\&" + escapeEach(text, "-\\");
}

std::string roffItem(std::string_view bold, std::string_view italic, std::string_view text) {
  return fmt::format(".TP\n\\fB{}\\fR{}\\fI{}\\fR\n{}.\n", roff(bold), bold.empty() || italic.empty() ? "" : " ",
                     roff(italic), roff(text));
}

std::string synopsisOf(const CommandSpec& command) {
  std::string line = fmt::format("\\fBdatlint {}\\fR", roff(command.name));
  line += command.options.empty() ? "" : R"( [\fIOPTION\fR...])";
  if (!command.operand.name.empty()) {
    const std::string operand =
        fmt::format("\\fI{}\\fR{}", command.operand.name, command.operand.isRepeatable ? "..." : "");
    line += fmt::format(fmt::runtime(command.operand.isRequired ? " {}" : " [{}]"), operand);
  }
  return line + "\n.br\n";
}

std::string sectionOf(const CommandSpec& command) {
  std::string section = fmt::format(".SS {}\n{}.\n", roff(command.name), roff(command.help));
  if (!command.operand.name.empty()) {
    section += roffItem("", command.operand.name, command.operandHelp);
  }
  for (const OptionSpec& option : command.options) {
    section += roffItem(option.name, option.value.name, option.help);
  }
  return section;
}

constexpr std::string_view manualEnd = R"(.SH FILES
.TP
.I datlint.json
The settings of the models in its folder and below; the nearest one holds.
\fBdatlint init\fR writes one.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns color off, unless \fB\-\-color always\fR is given.
.SH EXAMPLES
Guard a repository whose models have faults already:
.PP
.EX
datlint init
datlint check \-\-baseline datlint\-baseline.json \-\-update\-baseline
.EE
.PP
Name that baseline in \fIdatlint.json\fR, add both files to git, and run \fBdatlint install\-hook\fR.
.SH SEE ALSO
.BR githooks (5),
and \fBdatfuzz \-\-help\fR for testing a loader of your own.
)";

}  // namespace

Exit runManual(const Arguments& /*arguments*/) {
  std::string page = ".TH DATLINT 1 \"\" \"datlint " DATLINT_VERSION "\" \"User Commands\"\n.nh\n.ad l\n";
  page += fmt::format(".SH NAME\ndatlint \\- {}\n.SH SYNOPSIS\n", programSummary);
  for (const CommandSpec& command : commands()) {
    page += synopsisOf(command);
  }
  page += "\\fBdatlint \\-\\-help\\fR | \\fB\\-\\-version\\fR\n.SH COMMANDS\n";
  for (const CommandSpec& command : commands()) {
    page += sectionOf(command);
  }
  page += ".SH RULES\nEach has its default level beside it. \\fBdatlint explain\\fR \\fIRULE\\fR says more.\n";
  for (const Rule* rule : allRules()) {
    page += roffItem(rule->name, nameOf(rule->level), rule->summary);
  }
  page += fmt::format(".SH EXIT STATUS\n{}\n{}", roff(exitCodesHelp), manualEnd);
  printOutput(page);
  return Exit::Passed;
}

}  // namespace neurosis::cli
