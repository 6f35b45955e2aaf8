#include "check.hpp"
#include "content/uvs.hpp"

namespace neurosis::rules {
namespace {

void checkUvFlipped(Context& context, Findings& findings) {
  const Triangles& triangles = context.model.triangles;
  const Selection& degenerate = context.mesh().degenerateTriangles();
  const auto isFlipped = [&](std::size_t triangle) {
    const Uvs& uvs = triangles.uvs[triangle];
    return triangles.texture[triangle] != noTexture && uvTurn(uvs) < 0 && coversTexels(uvs) &&
           !degenerate.contains(triangle);
  };
  Selection::where(context.jobs, triangles.size(), isFlipped).forEach([&](Index triangle) {
    findings.report(Subject::triangle(triangle), [&] {
      Diagnostic finding = context.about(Section::Triangles, triangle);
      finding.message = fmt::format("triangle {} shows its texture mirrored: its coordinates run clockwise", triangle);
      finding.help = "unwrap it again; where a texture wraps around, end at 1 instead of going back to 0";
      return finding;
    });
  });
}

}  // namespace

extern constexpr Rule uvFlipped{
    .name = "uv-flipped",
    .scope = Rule::Scope::WholeMesh,
    .level = Level::Off,
    .summary = "A triangle shows its texture mirrored",
    .explanation =
        "Its texture coordinates run clockwise, with u to the right and v up. Lettering reads backwards, and where a "
        "seam wraps back from 1 to 0 the whole texture is squeezed into one strip. Symmetric models often mirror one "
        "half on purpose. Triangles without area, in space or on the texture, are left out.",
    .bad = {R"(0.5
1 3 1
crate.png
0 0 0 0
1 1 0 0
2 0 1 0
0 0 0 0 1 2 1 0 0 0 1 1
)"},
    .good = {examples::texturedTriangle},
    .check = checkUvFlipped,
};

}  // namespace neurosis::rules
