#include "content/pairs.hpp"

namespace neurosis::rules {
namespace {

Diagnostic describeInverted(const Context& context, const InvertedPatch& patch) {
  Diagnostic finding = context.about(Section::Triangles, patch.triangles.front());
  finding.message = fmt::format("the closed surface of {} triangles that starts at triangle {} is inside out",
                                patch.triangles.size(), patch.triangles.front());
  finding.help = "reverse the winding of all of them, unless it is meant to be seen from within";
  if (!patch.cavities.empty()) {
    finding.help = fmt::format(
        "reverse the winding of all of them and of the {} triangles of its cavities, unless it is "
        "meant to be seen from within",
        patch.cavities.size());
    finding.related = {context.pointTo(Section::Triangles, patch.cavities.front())};
    finding.related[0].message = fmt::format("a cavity starts at triangle {}", patch.cavities.front());
  }
  return finding;
}

void checkInsideOut(Context& context, Findings& findings) {
  const InsideOut found = context.mesh().insideOut();
  if (found.stoppedAt) {
    reportStoppedSearch(context, findings, Section::Triangles, *found.stoppedAt);
  }
  for (const InvertedPatch& patch : found.patches) {
    const auto turnOver = [&](Fixes& fixes) {
      fixes.flips.insert(fixes.flips.end(), patch.triangles.begin(), patch.triangles.end());
      fixes.flips.insert(fixes.flips.end(), patch.cavities.begin(), patch.cavities.end());
    };
    findings.report(
        Subject::surface(patch.triangles), [&] { return describeInverted(context, patch); }, Safety::Unsafe, turnOver);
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
        "seen only from within. Mirroring a part does this. Rooms and sky boxes are inside out on purpose. "
        "A cavity, which lies wholly within a closed surface, rightly faces inward. An island within a cavity must "
        "face outward again.",
    .fix = "Unsafe: turns every triangle of the patch over, and with it the closed surfaces in it that face outward.",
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
