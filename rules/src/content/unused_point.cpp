#include "check.hpp"

namespace neurosis::rules {
namespace {

void checkUnusedPoint(Context& context, Findings& findings) {
  if (context.model.triangles.empty()) {
    return;
  }
  context.mesh().unusedPoints().forEach([&](Index point) {
    const auto describe = [&] {
      Diagnostic finding = context.about(Section::Points, point);
      finding.message = fmt::format("no triangle uses point {}", point);
      finding.help = "look for a triangle that should use it; otherwise remove it and renumber the later points";
      return finding;
    };
    findings.report(Subject::point(point), describe, Safety::Unsafe,
                    [&](Fixes& fixes) { fixes.removals[Section::Points].push_back(point); });
  });
}

}  // namespace

extern constexpr Rule unusedPoint{
    .name = "unused-point",
    .scope = Rule::Scope::WholeMesh,
    .level = Level::Warning,
    .summary = "No triangle uses a point",
    .explanation =
        "The point costs memory and may widen the model's bounds. It can also be the sign of a triangle that was "
        "lost, or that names the wrong point.",
    .fix = "Unsafe: removes the point, and renumbers the later ones and the references to them.",
    .bad = {R"(0.5
0 4 1
0 0 0 0
1 1 0 0
2 0 1 0
3 5 5 5
0 -1 0 0 1 2 0 0 1 0 0 1
)"},
    .good = {examples::triangle},
    .check = checkUnusedPoint,
};

}  // namespace neurosis::rules
