#include "check.hpp"

namespace neurosis::rules {
namespace {

void checkTextureCase(Context& context, Findings& findings) {
  for (Index texture = 0; texture < context.model.textures.size(); ++texture) {
    const TextureFile& file = context.textureFile(texture);
    if (file.status != TextureFile::Status::OtherCase) {
      continue;
    }
    const auto describe = [&] {
      Diagnostic finding = context.about(Section::Textures, texture);
      finding.message = fmt::format("texture {} is found only as {}{}", quoteName(context.model.textures[texture]),
                                    quoteName(file.actualName), file.isAmbiguous ? " and in other spellings" : "");
      finding.help = "spell the name as the file does: some systems mind the letter case";
      return finding;
    };
    findings.report(Subject::texture(texture), describe, file.isAmbiguous ? std::nullopt : std::optional(Safety::Safe),
                    [&](Fixes& fixes) { fixes.renames.emplace_back(texture, file.actualName); });
  }
}

}  // namespace

extern constexpr Rule textureCase{
    .name = "texture-case",
    .scope = Rule::Scope::Records,
    .level = Level::Warning,
    .summary = "A texture's name differs from its file's in letter case",
    .explanation =
        "It loads on Windows and most Macs, and fails on Linux and in archives that mind the case. The verdict is "
        "the same on every file system.",
    .fix = "Safe: writes the file's own name, if just one file matches.",
    .bad = {R"(0.5
1 3 1
Crate.PNG
0 0 0 0
1 1 0 0
2 0 1 0
0 0 0 0 1 2 0 0 1 0 0 1
)",
            "The folder holds crate.png."},
    .good = {examples::texturedTriangle},
    .check = checkTextureCase,
};

}  // namespace neurosis::rules
