#include "check.hpp"

namespace neurosis::rules {
namespace {

bool isComposed(std::string_view name) {
  return composed(name) == name;
}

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
      if (const std::string& name = context.model.textures[texture]; isComposed(name) != isComposed(file.actualName)) {
        finding.message += ", in another Unicode form";
        finding.help =
            "copy the name from the file: an accented letter is one character in one name, and two in the other";
      }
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
    .summary = "A texture's name differs from its file's in letter case or Unicode form",
    .explanation =
        "It loads on Windows and most Macs, and fails on Linux and in archives that mind the case. The verdict is "
        "the same on every file system. Names that a Mac wrote often have each accent as a character of its own, which "
        "looks the same, and is another name on Linux and Windows.",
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
