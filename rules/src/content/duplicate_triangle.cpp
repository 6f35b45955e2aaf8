#include "check.hpp"

namespace neurosis::rules {
namespace {

bool looksTheSame(const Triangle& copy, Triangle original) {
  const auto turn = std::ranges::find(original.corners, copy.corners[0]) - original.corners.begin();
  std::ranges::rotate(original.uvs, original.uvs.begin() + 2 * turn);
  return copy.texture == original.texture && copy.mesh == original.mesh && copy.uvs == original.uvs;
}

/// As exporters do that write a mesh twice. In a handful of triangles it is more likely a pasted line.
bool repeatsEveryFace(const Triangles& triangles, const std::vector<Repeat>& repeats) {
  constexpr std::size_t fewestRepeats = 4;
  if (repeats.size() < fewestRepeats) {
    return false;
  }
  Selection isRepeated(triangles.size());
  for (const Repeat& repeat : repeats) {
    isRepeated.add(repeat.copy);
    isRepeated.add(repeat.original);
  }
  const auto standsAlone = [&](std::size_t triangle) {
    return !isRepeated.contains(triangle) && !repeatsPoint(triangles.corners[triangle]);
  };
  return Selection::where(1, triangles.size(), standsAlone).empty();
}

Diagnostic describeDoubledModel(const Context& context, const std::vector<Repeat>& repeats) {
  const Repeat& first = repeats.front();
  const std::size_t total = context.model.triangles.size();
  Diagnostic finding = context.about(Section::Triangles, first.copy);
  finding.message = fmt::format("the model lists every face {}: {} of its {} triangles repeat an earlier one",
                                2 * repeats.size() > total ? "more than once" : "twice", repeats.size(), total);
  finding.help = "remove the copies; if an exporter wrote the file, look for a doubled object in its scene";
  finding.related = {context.pointTo(Section::Triangles, first.original)};
  finding.related[0].message = fmt::format("triangle {} repeats triangle {}", first.copy, first.original);
  return finding;
}

void checkDuplicateTriangle(Context& context, Findings& findings) {
  const Triangles& triangles = context.model.triangles;
  const std::vector<Repeat>& repeats = context.mesh().duplicateTriangles();
  for (const Repeat& repeat : repeats) {
    const bool isExact = looksTheSame(triangles[repeat.copy], triangles[repeat.original]);
    const auto describe = [&] {
      Diagnostic finding = context.about(Section::Triangles, repeat.copy);
      finding.message = fmt::format("triangle {} repeats triangle {}{}", repeat.copy, repeat.original,
                                    isExact ? "" : ", with another texture, mesh or texture coordinates");
      finding.help = isExact ? "remove one of them" : "keep the one that looks right, and remove the other";
      finding.related = {context.pointTo(Section::Triangles, repeat.original)};
      return finding;
    };
    findings.report(Subject::triangle(repeat.copy), describe, isExact ? std::optional(Safety::Unsafe) : std::nullopt,
                    [&](Fixes& fixes) { fixes.removals[Section::Triangles].push_back(repeat.copy); });
  }
  if (repeatsEveryFace(triangles, repeats)) {
    findings.listAsOne([&] { return describeDoubledModel(context, repeats); });
  }
}

}  // namespace

extern constexpr Rule duplicateTriangle{
    .name = "duplicate-triangle",
    .scope = Rule::Scope::WholeMesh,
    .level = Level::Warning,
    .summary = "A triangle repeats an earlier one",
    .explanation =
        "It lists the same three points in the same cyclic order, so the face is drawn twice, and flickers if the "
        "two look different. The same points wound the other way make a double-sided face, which is no fault. "
        "A model that lists every face twice is one finding, and a report's `counts` has the number of copies.",
    .fix = "Unsafe: removes the later triangle, where its texture, mesh and texture coordinates match too.",
    .bad = {R"(0.5
0 3 2
0 0 0 0
1 1 0 0
2 0 1 0
0 -1 0 0 1 2 0 0 1 0 0 1
1 -1 0 1 2 0 1 0 0 1 0 0
)"},
    .good = {R"(0.5
0 3 2
0 0 0 0
1 1 0 0
2 0 1 0
0 -1 0 0 1 2 0 0 1 0 0 1
1 -1 0 0 2 1 0 0 0 1 1 0
)"},
    .check = checkDuplicateTriangle,
};

}  // namespace neurosis::rules
