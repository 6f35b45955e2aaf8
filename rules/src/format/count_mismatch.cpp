#include "check.hpp"
#include "format/renumbering.hpp"

namespace neurosis::rules {
namespace {

/// Whether a triangle uses a record that only the count vouches for.
bool needsDeclared(const Document& document, Section section) {
  const SectionLayout& layout = document.sections[section];
  const auto isOnlyDeclared = [&](std::int32_t reference) {
    return reference >= std::ssize(layout.lines) && reference < *layout.declared && !layout.numbering.find(reference);
  };
  const Triangles& triangles = document.model.triangles;
  if (section == Section::Textures) {
    return std::ranges::any_of(triangles.texture, isOnlyDeclared);
  }
  return section == Section::Points && std::ranges::any_of(triangles.corners, [&](const Corners& corners) {
           return std::ranges::any_of(corners, isOnlyDeclared);
         });
}

bool hasUncountedLines(const Document& document, Section section) {
  return *document.sections[section].declared < std::ssize(document.sections[section].lines);
}

/// Whether triangles use all points or textures beyond the count. One that is unused may be at the end only because
/// another was inserted higher up.
bool usesUncounted(const Document& document, Section section) {
  const std::int32_t declared = std::max(*document.sections[section].declared, 0);
  const auto size = std::ssize(document.sections[section].lines);
  std::vector<bool> isUsed(static_cast<std::size_t>(size - declared));
  const auto use = [&](std::int32_t record) {
    if (record >= declared && record < size) {
      isUsed[static_cast<std::size_t>(record - declared)] = true;
    }
  };
  if (section == Section::Textures) {
    std::ranges::for_each(document.model.triangles.texture, use);
  } else {
    for (const Corners& corners : document.model.triangles.corners) {
      std::ranges::for_each(corners, use);
    }
  }
  return std::ranges::find(isUsed, false) == isUsed.end();
}

std::optional<Safety> safetyOfRecount(const Document& document, Section section, const Renumbering& renumbering) {
  // The counts may be the only sign of where a pasted part starts, so they are not changed ahead of the numbers.
  const bool numbersRepeat = document.sections[Section::Points].numbering.anyRepeats() ||
                             document.sections[Section::Triangles].numbering.anyRepeats();
  if (document.errors[FormatRule::Syntax].count > 0 || needsDeclared(document, section) ||
      (numbersRepeat && !renumbering.isPossible)) {
    return std::nullopt;
  }
  const bool raises = hasUncountedLines(document, section);
  // A texture that was pushed out of use would be removed next, and its triangles left with another.
  if (raises && section == Section::Textures && (pastedTexture(document) || !usesUncounted(document, section))) {
    return std::nullopt;
  }
  const bool isClear = raises && (section == Section::Triangles || usesUncounted(document, section));
  return isClear && !numbersRepeat ? Safety::Safe : Safety::Unsafe;
}

void checkCountMismatch(Context& context, Findings& findings) {
  const Document& document = context.document;
  const std::vector<Diagnostic>& errors = document.errors[FormatRule::CountMismatch].kept;
  const auto errorAt = [&](Section section) {
    return std::ranges::find(errors, document.countSpan(section), &Diagnostic::span);
  };
  const auto recount = [&](Section section, Fixes& fixes) {
    fixes.recount[section] = true;
    // The one error of a file that was cut short also covers the sections that are gone.
    const bool lowers = *document.sections[section].declared > std::ssize(document.sections[section].lines);
    for (const Section later : allSections) {
      if (lowers && later > section && document.sections[later].countDiffers && errorAt(later) == errors.end()) {
        fixes.recount[later] = true;
      }
    }
  };
  const Renumbering renumbering = planRenumbering(document);
  for (const Section section : allSections) {
    if (errorAt(section) == errors.end()) {
      continue;
    }
    const auto describe = [&] {
      Diagnostic error = *errorAt(section);
      if (renumbering.joinsParts() && renumbering.covers[section]) {
        error.help = "the file has two parts: let the second one's triangles follow its records, then set the count";
        error.related.clear();
      } else if (section == Section::Textures && hasUncountedLines(document, section) && !pastedTexture(document) &&
                 !usesUncounted(document, section)) {
        error.help += "; if a line was inserted above the last, raise the triangles' texture numbers to match";
      }
      return error;
    };
    if (renumbering.covers[section]) {
      findings.report(describe, renumbering.fix(), [&](Fixes& fixes) { renumbering.addTo(fixes); });
    } else {
      findings.report(describe, safetyOfRecount(document, section, renumbering),
                      [&](Fixes& fixes) { recount(section, fixes); });
    }
  }
}

}  // namespace

extern constexpr Rule countMismatch{
    .name = "count-mismatch",
    .scope = Rule::Scope::Format,
    .summary = "A count differs from the lines that are there",
    .explanation =
        "A loader trusts the counts, so with a wrong one it reads a line as the wrong kind of record, or drops "
        "records. A count is not reported where another error explains it, and a file that was cut short gives one "
        "error.",
    .fix =
        "Sets the count to the lines present. Safe where it raises the count over triangles, or over points or "
        "textures that "
        "triangles use, and they are numbered in order; otherwise unsafe, since lines may have been lost or inserted. "
        "There is none while the file has a syntax error or numbers that cannot be mended, where a triangle uses a "
        "record that the lower count would give up, or where a texture beyond the count is unused or was pasted twice.",
    .bad = {R"(0.5
0 2 1
0 0 0 0
1 1 0 0
2 0 1 0
0 -1 0 0 1 2 0 0 1 0 0 1
)"},
    .good = {examples::triangle},
    .check = checkCountMismatch,
};

}  // namespace neurosis::rules
