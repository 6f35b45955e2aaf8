#include "check.hpp"

namespace neurosis::rules {
namespace {

void checkUvCollapsed(Context& context, Findings& findings) {
  const Triangles& triangles = context.model.triangles;
  const Selection& degenerate = context.mesh().degenerateTriangles();
  const auto isCollapsed = [&](std::size_t triangle) {
    return triangles.texture[triangle] != noTexture && !degenerate.contains(triangle) &&
           shapeOf(triangles.uvs[triangle]).isDegenerate();
  };
  Selection::where(context.jobs, triangles.size(), isCollapsed).forEach([&](Index triangle) {
    findings.report(Subject::triangle(triangle), [&] {
      Diagnostic finding = context.about(Section::Triangles, triangle);
      finding.message =
          fmt::format("triangle {} covers none of its texture: its coordinates lie on one spot or line", triangle);
      finding.help = "unwrap it again, unless it is meant to take one flat colour";
      return finding;
    });
  });
}

}  // namespace

extern constexpr Rule uvCollapsed{
    .name = "uv-collapsed",
    .scope = Rule::Scope::WholeMesh,
    .level = Level::Off,
    .summary = "A textured triangle covers none of its texture",
    .explanation =
        "Its texture coordinates lie on one spot or one line, so it shows a single colour or streaks. Models that "
        "take flat colours from a palette image do this on purpose.",
    .bad = {R"(0.5
1 3 1
crate.png
0 0 0 0
1 1 0 0
2 0 1 0
0 0 0 0 1 2 0 0 0 0 0 0
)"},
    .good = {examples::texturedTriangle},
    .check = checkUvCollapsed,
};

}  // namespace neurosis::rules
