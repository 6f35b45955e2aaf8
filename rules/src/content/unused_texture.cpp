#include "check.hpp"

namespace neurosis::rules {
namespace {

void checkUnusedTexture(Context& context, Findings& findings) {
  if (context.model.triangles.empty()) {
    return;
  }
  context.mesh().unusedTextures().forEach([&](Index texture) {
    const auto describe = [&] {
      Diagnostic finding = context.about(Section::Textures, texture);
      finding.message =
          fmt::format("no triangle uses texture {}, {}", texture, quoteName(context.model.textures[texture]));
      finding.help = "look for triangles that should use it; otherwise remove it and lower the later texture indices";
      return finding;
    };
    findings.report(Subject::texture(texture), describe, Safety::Unsafe,
                    [&](Fixes& fixes) { fixes.removals[Section::Textures].push_back(texture); });
  });
}

}  // namespace

extern constexpr Rule unusedTexture{
    .name = "unused-texture",
    .scope = Rule::Scope::WholeMesh,
    .level = Level::Warning,
    .summary = "No triangle uses a texture",
    .explanation =
        "A loader may load it all the same. It can also be the sign of triangles that name the wrong texture.",
    .fix = "Unsafe: removes the name, and updates the triangles that use later ones.",
    .bad = {R"(0.5
1 3 1
crate.png
0 0 0 0
1 1 0 0
2 0 1 0
0 -1 0 0 1 2 0 0 1 0 0 1
)"},
    .good = {examples::texturedTriangle},
    .check = checkUnusedTexture,
};

}  // namespace neurosis::rules
