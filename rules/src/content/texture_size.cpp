#include <bit>

#include "check.hpp"

namespace neurosis::rules {
namespace {

constexpr std::array textureSizeOptions{
    Option{"min", Option::Type::Count, std::nullopt, "The fewest pixels a side"},
    Option{"max", Option::Type::Count, std::nullopt, "The most pixels a side"},
    Option{"powerOfTwo", Option::Type::Boolean, 0, "Each side must be a power of two"},
    Option{"square", Option::Type::Boolean, 0, "Both sides must be equal"},
};

constexpr std::array textureSizeExample{Rule::Setting{"powerOfTwo", 1}};

/// The first requirement that the image fails, or nothing.
std::string failedRequirement(const Context& context, const Image& image) {
  if (const auto min = context.option("min"); min && std::min(image.width, image.height) < *min) {
    return fmt::format("each side must have at least {}", *min);
  }
  if (const auto max = context.option("max"); max && std::max(image.width, image.height) > *max) {
    return fmt::format("a side may have at most {}", *max);
  }
  if (context.option("powerOfTwo") != 0 && !(std::has_single_bit(image.width) && std::has_single_bit(image.height))) {
    return "each side must be a power of two";
  }
  return context.option("square") != 0 && image.width != image.height ? "it must be square" : "";
}

void checkTextureSize(Context& context, Findings& findings) {
  for (Index texture = 0; texture < context.model.textures.size(); ++texture) {
    const Image& image = context.textureFile(texture).image;
    const std::string requirement = image.width > 0 ? failedRequirement(context, image) : "";
    if (requirement.empty()) {
      continue;
    }
    findings.report(Subject::texture(texture).tagged(Identity{image.width} << 32 | image.height), [&] {
      Diagnostic finding = context.about(Section::Textures, texture);
      finding.message = fmt::format("texture {} has {} by {} pixels, but {}",
                                    quoteName(context.model.textures[texture]), image.width, image.height, requirement);
      finding.help = "scale the image, or change this rule's options in datlint.json";
      return finding;
    });
  }
}

}  // namespace

extern constexpr Rule textureSize{
    .name = "texture-size",
    .scope = Rule::Scope::Records,
    .level = Level::Off,
    .summary = "A texture's size is outside the project's limits",
    .explanation =
        "Graphics hardware limits the size of a texture, and older hardware needs each side to be a power of two. "
        "Only the limits that you set apply.",
    .options = textureSizeOptions,
    .exampleSettings = textureSizeExample,
    .bad = {R"(0.5
1 3 1
banner.png
0 0 0 0
1 1 0 0
2 0 1 0
0 0 0 0 1 2 0 0 1 0 0 1
)",
            "banner.png has 100 by 60 pixels."},
    .good = {examples::texturedTriangle, "crate.png has 64 by 64 pixels."},
    .check = checkTextureSize,
};

}  // namespace neurosis::rules
