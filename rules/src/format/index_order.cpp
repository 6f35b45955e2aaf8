#include "check.hpp"
#include "format/renumbering.hpp"

namespace neurosis::rules {
namespace {

/// Whether the triangles' numbers show that none was lost: lines were moved, as in 0 2 1 3, or single numbers were
/// mistyped, as in 0 11 2 3. In 0 2 3 4 and in 0 4 2 3, triangle 1 may have been lost and another added.
bool hasAllTriangles(const Document& document) {
  const SectionLayout& layout = document.sections[Section::Triangles];
  const std::int64_t count = std::ssize(layout.lines);
  if (layout.declared != count || layout.numbering.anyRepeats() || layout.numbering.find(count)) {
    return false;
  }
  const auto isInPlace = [&](std::int64_t number) { return layout.numbering.find(number) == number; };
  for (std::int64_t number = 0; number < count; ++number) {
    if (layout.numbering.find(number)) {
      continue;
    }
    if (!isInPlace(number + 1) || (number > 0 && !isInPlace(number - 1))) {
      return false;
    }
  }
  return true;
}

/// The reader says which number is wrong. Where the edit behind it is known, this names that too.
Diagnostic describeOrder(Diagnostic error, Section section, const Renumbering& renumbering) {
  const std::string_view name = recordOf(section).name;
  const bool isPoints = section == Section::Points;
  if (renumbering.cause == Renumbering::Cause::PastedModel) {
    error.message += fmt::format(": the {}s of a second model or part were pasted here", name);
    error.help = isPoints ? "number the pasted points on from those above, and change the pasted triangles to match"
                          : "number the pasted triangles on from those above, and let them use the pasted points";
  } else if (renumbering.cause == Renumbering::Cause::KeptConflict) {
    error.message += fmt::format(": both sides of a merge conflict were kept, and each added {}s", name);
    error.help = isPoints ? "number the second side's points on from the first's, and change its triangles to match"
                          : "number the second side's triangles on from the first's, and let them use its points";
  } else if (renumbering.cause == Renumbering::Cause::MistypedNumbers && isPoints) {
    error.message = error.message.substr(0, error.message.find(": ")) + ": the numbers seem to be mistyped";
    error.help = "the triangles fit the lines as they stand: number the points in order, and leave the triangles";
  } else if (renumbering.cause == Renumbering::Cause::CopiedLines && isPoints && error.message.ends_with("repeated")) {
    error.message += ": its line was copied";
    error.help = "if the copy is a new point, add `--select index-order` to the fix, or it is removed as unused";
  }
  return error;
}

void checkIndexOrder(Context& context, Findings& findings) {
  const Document& document = context.document;
  const Renumbering renumbering = planRenumbering(document);
  std::size_t next = 0;
  for (const Section section : {Section::Points, Section::Triangles}) {
    if (document.sections[section].inOrder) {
      continue;
    }
    const auto describe = [&] {
      return describeOrder(document.errors[FormatRule::IndexOrder].kept.at(next), section, renumbering);
    };
    if (section == Section::Triangles && document.errors[FormatRule::Syntax].count == 0 && hasAllTriangles(document)) {
      findings.report(describe, Safety::Safe, [](Fixes& fixes) { fixes.renumber[Section::Triangles] = true; });
    } else {
      findings.report(describe, renumbering.fix(), [&](Fixes& fixes) { renumbering.addTo(fixes); });
    }
    ++next;
  }
}

}  // namespace

extern constexpr Rule indexOrder{
    .name = "index-order",
    .scope = Rule::Scope::Format,
    .summary = "Points or triangles are not numbered in order from 0",
    .explanation =
        "Each point and triangle starts with its number, which is its position counted from 0. A loader may go by "
        "either, so the two must agree. It is reported once for the points and once for the triangles, and the "
        "message says whether a line is missing, repeated or moved, or the numbering starts at 1.",
    .fix =
        "Renumbers the records and sets their count. Safe for triangles whose lines were moved or whose single "
        "numbers were mistyped, if the count agrees; otherwise unsafe. References follow the old point numbers, unless "
        "the surface is clearly smoother by position. "
        "Where a point's line was copied they keep to the original, so `unused-point` removes the copy unless a "
        "triangle uses it or the run has `--select index-order`. The triangles of a pasted model, or of each "
        "side of a merge conflict, keep their own points. There is no fix while a triangle uses a missing number or "
        "one that could mean two points, nor while a line is damaged.",
    .bad = {R"(0.5
0 3 1
1 0 0 0
2 1 0 0
3 0 1 0
0 -1 0 1 2 3 0 0 1 0 0 1
)"},
    .good = {examples::triangle},
    .check = checkIndexOrder,
};

}  // namespace neurosis::rules
