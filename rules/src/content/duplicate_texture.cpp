#include <unordered_map>

#include "check.hpp"

namespace neurosis::rules {
namespace {

void checkDuplicateTexture(Context& context, Findings& findings) {
  const std::vector<std::string>& names = context.model.textures;
  std::unordered_map<std::string, Index> firstWith;
  for (Index texture = 0; names.size() > 1 && texture < names.size(); ++texture) {
    std::string key = asciiLower(names[texture]);
    std::ranges::replace(key, '\\', '/');
    const TextureFile& file = context.textureFile(texture);
    const bool isKnown = !file.place.path.empty() && !file.isAmbiguous;
    const Index first = firstWith.try_emplace(isKnown ? '\0' + file.place.path : key, texture).first->second;
    if (first == texture) {
      continue;
    }
    const auto describe = [&] {
      Diagnostic finding = context.about(Section::Textures, texture);
      finding.message = fmt::format("texture {}, {}, repeats texture {}", texture, quoteName(names[texture]), first);
      finding.help = fmt::format("remove it, and let its triangles use texture {}", first);
      finding.related = {context.pointTo(Section::Textures, first)};
      return finding;
    };
    // Where the files cannot be seen, "Flag.bmp" and "flag.bmp" may be two images.
    const bool isSameImage = isKnown || names[texture] == names[first];
    // Only the last part of the name, since two ways to one file may be listed in either order.
    const Identity identity = identityOfName(key.substr(key.rfind('/') + 1));
    findings.report(Subject::texture(texture).knownOnlyBy(identity), describe,
                    context.document.isWhole() && isSameImage ? std::optional(Safety::Unsafe) : std::nullopt,
                    [&](Fixes& fixes) { fixes.merges[Section::Textures].push_back({texture, first}); });
  }
}

}  // namespace

extern constexpr Rule duplicateTexture{
    .name = "duplicate-texture",
    .scope = Rule::Scope::Records,
    .level = Level::Warning,
    .summary = "A texture is listed twice",
    .explanation =
        "Two names lead to one file, so a loader may load the image twice. Names without a file are compared as "
        "Windows does, without regard to ASCII letter case or the direction of slashes.",
    .fix = "Unsafe: removes the later name, and turns its triangles to the first, if both are surely one image.",
    .bad = {R"(0.5
2 3 1
crate.png
crate.png
0 0 0 0
1 1 0 0
2 0 1 0
0 0 0 0 1 2 0 0 1 0 0 1
)"},
    .good = {examples::texturedTriangle},
    .check = checkDuplicateTexture,
};

}  // namespace neurosis::rules
