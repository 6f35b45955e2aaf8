#include "check.hpp"

namespace neurosis::rules {
namespace {

void checkTexturePath(Context& context, Findings& findings) {
  for (Index texture = 0; texture < context.model.textures.size(); ++texture) {
    if (context.textureFile(texture).status != TextureFile::Status::Outside) {
      continue;
    }
    findings.report(Subject::texture(texture), [&] {
      const std::string& name = context.model.textures[texture];
      Diagnostic finding = context.about(Section::Textures, texture);
      finding.message = fmt::format("texture {} {}", quoteName(name),
                                    isAbsoluteName(name) ? "has an absolute path" : "leads out of the project");
      finding.help = "copy the image into the project, and name it relative to the model or to a texture folder";
      return finding;
    });
  }
}

}  // namespace

extern constexpr Rule texturePath{
    .name = "texture-path",
    .scope = Rule::Scope::Records,
    .level = Level::Warning,
    .isErrorWithTextureDirs = true,
    .summary = "A texture's name is absolute, or leaves the project",
    .explanation =
        "Such a name works only on the machine where it was written. The file is never opened, nor is one that a "
        "symbolic link leads out to. The project is the git work tree, else the folder of datlint.json; with "
        "neither, only absolute names count.",
    .bad = {R"(0.5
1 3 1
C:\art\crate.png
0 0 0 0
1 1 0 0
2 0 1 0
0 0 0 0 1 2 0 0 1 0 0 1
)"},
    .good = {examples::texturedTriangle},
    .check = checkTexturePath,
};

}  // namespace neurosis::rules
