#include "check.hpp"

namespace neurosis::rules {
namespace {

void checkInsideOut(Context& context, Findings& findings) {
  for (const std::vector<Index>& patch : context.mesh().insideOutPatches()) {
    const auto describe = [&] {
      Diagnostic finding = context.about(Section::Triangles, patch.front());
      finding.message = fmt::format("the closed surface of {} triangles that starts at triangle {} is inside out",
                                    patch.size(), patch.front());
      finding.help = "reverse the winding of all of them, unless it is meant to be seen from within";
      return finding;
    };
    findings.report(Subject::surface(patch), describe, Safety::Unsafe,
                    [&](Fixes& fixes) { fixes.flips.insert(fixes.flips.end(), patch.begin(), patch.end()); });
  }
}

}  // namespace

extern constexpr Rule insideOut{
    .name = "inside-out",
    .scope = Rule::Scope::WholeMesh,
    .level = Level::Off,
    .summary = "A closed surface faces inward",
    .explanation =
        "Front faces are taken to be counter-clockwise, so a closed, consistently wound patch of negative volume is "
        "seen only from within. Mirroring a part does this. Rooms and sky boxes are inside out on purpose.",
    .fix = "Unsafe: turns every triangle of the patch over.",
    .bad = {R"(0.5
0 4 4
0 0 0 0
1 1 0 0
2 0 1 0
3 0 0 1
0 -1 0 0 1 2 0 0 0 0 0 0
1 -1 0 0 3 1 0 0 0 0 0 0
2 -1 0 0 2 3 0 0 0 0 0 0
3 -1 0 1 3 2 0 0 0 0 0 0
)"},
    .good = {examples::tetrahedron},
    .check = checkInsideOut,
};

}  // namespace neurosis::rules
