#include "check.hpp"

namespace neurosis::rules {
namespace {

void checkDuplicatePoint(Context& context, Findings& findings) {
  for (const Repeat& repeat : context.mesh().duplicatePoints()) {
    const auto describe = [&] {
      Diagnostic finding = context.about(Section::Points, repeat.copy);
      finding.message = fmt::format("point {} is in the same place as point {}", repeat.copy, repeat.original);
      finding.help = fmt::format("let its triangles use point {}, and remove it", repeat.original);
      finding.related = {context.pointTo(Section::Points, repeat.original)};
      return finding;
    };
    findings.report(Subject::point(repeat.copy), describe, Safety::Unsafe,
                    [&](Fixes& fixes) { fixes.merges[Section::Points].push_back(repeat); });
  }
}

}  // namespace

extern constexpr Rule duplicatePoint{
    .name = "duplicate-point",
    .scope = Rule::Scope::WholeMesh,
    .level = Level::Off,
    .summary = "A point is in the same place as an earlier one",
    .explanation =
        "Texture coordinates belong to triangles, so a texture seam needs no second point. Triangles on either side "
        "of such a pair do not count as joined. -0 equals 0.",
    .fix = "Unsafe: removes the later point, and turns its triangles to the first.",
    .bad = {R"(0.5
0 5 2
0 0 0 0
1 1 0 0
2 0 1 0
3 1 1 0
4 0 1 0
0 -1 0 0 1 2 0 0 1 0 0 1
1 -1 0 1 3 4 1 0 1 1 0 1
)"},
    .good = {examples::square},
    .check = checkDuplicatePoint,
};

}  // namespace neurosis::rules
