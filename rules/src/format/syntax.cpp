#include "check.hpp"
#include "format/renumbering.hpp"
#include "format/second_file.hpp"

namespace neurosis::rules {
namespace {

Diagnostic describeSyntax(Diagnostic error, const Document& document, const Renumbering& renumbering) {
  const auto holdsError = [&](Offset line) {
    return error.span.begin >= line && error.span.begin < lineEnd(document.text, line);
  };
  if (renumbering.cause == Renumbering::Cause::KeptConflict &&
      std::ranges::any_of(renumbering.strayLines, holdsError)) {
    error.message = "a second counts line: both sides of a merge conflict were kept";
    error.help = "remove it last, since the two lines show what each side added";
  }
  return error;
}

void checkSyntax(Context& context, Findings& findings) {
  const Document& document = context.document;
  const Sink<Diagnostic>& errors = document.errors[FormatRule::Syntax];
  if (const std::vector<std::string_view> files = pastedFiles(document); !files.empty()) {
    const auto describe = [&] {
      Diagnostic error = errors.kept.front();
      error.help = "a file holds one model: join the two, or move the rest to a file of its own";
      return error;
    };
    findings.report(describe, Safety::Unsafe, [&](Fixes& fixes) { joinFiles(document, files, fixes); });
    return;
  }
  // Pasting a model or keeping both sides of a conflict may leave lines out of place, and a second counts line.
  const Renumbering renumbering = planRenumbering(document);
  for (std::size_t index = 0; index < errors.count; ++index) {
    findings.report([&] { return describeSyntax(errors.kept.at(index), document, renumbering); }, renumbering.fix(),
                    [&](Fixes& fixes) { renumbering.addTo(fixes); });
  }
}

}  // namespace

extern constexpr Rule syntax{
    .name = "syntax",
    .scope = Rule::Scope::Format,
    .summary = "A field is wrong, missing or extra, or a line is no record",
    .explanation =
        "Each record stands on one line, with spaces or tabs between its fields. The format has no comments. A line "
        "gets at most one such error, and it may stand for any records that are missing around it, so a joined, "
        "wrapped or mistyped line causes no further errors.",
    .fix =
        "Unsafe: joins a second model that was pasted below the first, with its header or without, and removes the "
        "second counts line of a merge conflict whose sides were both kept. There is none for a damaged line.",
    .bad = {R"(0.5
0 3 1
0 0 0 0
1 1O 0 0
2 0 1 0
0 -1 0 0 1 2 0 0 1 0 0 1
)"},
    .good = {examples::triangle},
    .check = checkSyntax,
};

}  // namespace neurosis::rules
