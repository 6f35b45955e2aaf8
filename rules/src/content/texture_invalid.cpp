#include "check.hpp"

namespace neurosis::rules {
namespace {

void checkTextureInvalid(Context& context, Findings& findings) {
  for (Index texture = 0; texture < context.model.textures.size(); ++texture) {
    const Image& image = context.textureFile(texture).image;
    if (image.problem.empty()) {
      continue;
    }
    Level level = findings.level();
    if (image.isLfsPointer) {
      level = context.settings.denyLfsPointers ? Level::Error : std::min(level, Level::Warning);
    }
    findings.reportAs(level, image.isLfsPointer, Subject::texture(texture).tagged(image.isLfsPointer ? 1 : 0), [&] {
      Diagnostic finding = context.about(Section::Textures, texture);
      finding.message = fmt::format("texture {} {}", quoteName(context.model.textures[texture]), image.problem);
      finding.help =
          image.help.empty() ? "restore the image, or save it again as the type that its extension says" : image.help;
      return finding;
    });
  }
}

}  // namespace

extern constexpr Rule textureInvalid{
    .name = "texture-invalid",
    .scope = Rule::Scope::Records,
    .level = Level::Error,
    .summary = "A texture's file is not a usable image",
    .explanation =
        "It is empty or no regular file, or it is a BMP, PNG, JPEG or TGA that is cut short, corrupt, or of another "
        "type than its extension says. That includes one whose line ends git converted, and one that is too large to "
        "check. A DDS, GIF, KTX, PSD, TIFF or WebP is not decoded, but must start as its type does, and a DDS or WebP "
        "must be as long as its header says. A Git LFS pointer in place of the image is at most a warning, unless "
        "--deny-lfs-pointers is given.",
    .bad = {R"(0.5
1 3 1
torn.png
0 0 0 0
1 1 0 0
2 0 1 0
0 0 0 0 1 2 0 0 1 0 0 1
)",
            "torn.png is cut short."},
    .good = {examples::texturedTriangle},
    .check = checkTextureInvalid,
};

}  // namespace neurosis::rules
