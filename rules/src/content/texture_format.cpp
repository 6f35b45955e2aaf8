#include "check.hpp"

namespace neurosis::rules {
namespace {

constexpr std::array textureFormatOptions{
    Option{"bmp", Option::Type::Boolean, 1, "Allow BMP"},
    Option{"png", Option::Type::Boolean, 1, "Allow PNG"},
    Option{"jpeg", Option::Type::Boolean, 1, "Allow JPEG"},
    Option{"tga", Option::Type::Boolean, 1, "Allow TGA"},
    Option{"other", Option::Type::Boolean, 0, "Allow any other type, such as DDS, GIF or WebP"},
    Option{"cmyk", Option::Type::Boolean, 0, "Allow a JPEG in print colours"},
    Option{"progressive", Option::Type::Boolean, 0, "Allow a progressive JPEG"},
    Option{"arithmetic", Option::Type::Boolean, 0, "Allow an arithmetic-coded JPEG"},
    Option{"sixteenBit", Option::Type::Boolean, 0, "Allow 16 bits a channel in a PNG, or a pixel in a BMP or TGA"},
    Option{"interlaced", Option::Type::Boolean, 0, "Allow an interlaced PNG"},
    Option{"rle", Option::Type::Boolean, 0, "Allow a run-length encoded BMP or TGA"},
    Option{"topDown", Option::Type::Boolean, 0, "Allow a BMP or TGA whose first row is the top one"},
};

struct TypeChoice {
  ImageType type;
  std::string_view option;
  std::string_view name;
};

constexpr auto typeChoices = std::to_array<TypeChoice>({
    {ImageType::Bmp, "bmp", "BMP"},
    {ImageType::Png, "png", "PNG"},
    {ImageType::Jpeg, "jpeg", "JPEG"},
    {ImageType::Tga, "tga", "TGA"},
    {ImageType::Other, "other", ""},
});

struct VariantChoice {
  bool ImageVariants::* isUsed;
  std::string_view option;
  std::string_view adjective;
  /// It goes on from "save it".
  std::string_view remedy;
};

constexpr auto variantChoices = std::to_array<VariantChoice>({
    {&ImageVariants::cmyk, "cmyk", "CMYK", "in RGB"},
    {&ImageVariants::progressive, "progressive", "progressive", "as a baseline JPEG"},
    {&ImageVariants::arithmetic, "arithmetic", "arithmetic-coded", "with Huffman coding"},
    {&ImageVariants::sixteenBit, "sixteenBit", "16-bit", "with 8 bits a channel"},
    {&ImageVariants::interlaced, "interlaced", "interlaced", "without interlacing"},
    {&ImageVariants::runLength, "rle", "run-length encoded", "uncompressed"},
    {&ImageVariants::topDown, "topDown", "top-down", "with the bottom row first"},
});

Diagnostic describeRefusedType(const Context& context, Index texture, const TypeChoice& type) {
  Diagnostic finding = context.about(Section::Textures, texture);
  finding.message =
      fmt::format("texture {} is {}, which this project does not allow", quoteName(context.model.textures[texture]),
                  type.name.empty() ? "of another type than BMP, PNG, JPEG or TGA" : fmt::format("a {}", type.name));
  finding.help = fmt::format(R"(convert the image, or set this rule's "{}" to true in datlint.json)", type.option);
  return finding;
}

Diagnostic describeRefusedVariants(const Context& context, Index texture, const TypeChoice& type,
                                   const std::vector<VariantChoice>& variants) {
  const auto listed = [&](std::string_view VariantChoice::* part, std::string_view separator) {
    std::string list;
    for (const VariantChoice& variant : variants) {
      list.append(list.empty() ? "" : separator).append(variant.*part);
    }
    return list;
  };
  const std::string adjectives = listed(&VariantChoice::adjective, ", ");
  Diagnostic finding = context.about(Section::Textures, texture);
  finding.message = fmt::format("texture {} is {} {} {}, which this project does not allow",
                                quoteName(context.model.textures[texture]),
                                adjectives.find_first_of("aeiou") == 0 ? "an" : "a", adjectives, type.name);
  finding.help = fmt::format(R"(save it {}, or set this rule's "{}" to true in datlint.json)",
                             listed(&VariantChoice::remedy, " and "), listed(&VariantChoice::option, R"(" and ")"));
  return finding;
}

void checkTextureFormat(Context& context, Findings& findings) {
  for (Index texture = 0; texture < context.model.textures.size(); ++texture) {
    const TextureFile& file = context.textureFile(texture);
    if (!file.exists() || !file.image.problem.empty()) {
      continue;
    }
    const TypeChoice& type = *std::ranges::find(typeChoices, file.image.type, &TypeChoice::type);
    std::vector<VariantChoice> refused;
    std::ranges::copy_if(variantChoices, std::back_inserter(refused), [&](const VariantChoice& variant) {
      return file.image.variants.*variant.isUsed && context.option(variant.option) == 0;
    });
    if (context.option(type.option) == 0) {
      findings.report(Subject::texture(texture), [&] { return describeRefusedType(context, texture, type); });
    } else if (!refused.empty()) {
      findings.report(Subject::texture(texture),
                      [&] { return describeRefusedVariants(context, texture, type, refused); });
    }
  }
}

constexpr std::array textureFormatExample{Rule::Setting{"bmp", 0}};

}  // namespace

extern constexpr Rule textureFormat{
    .name = "texture-format",
    .scope = Rule::Scope::Records,
    .level = Level::Off,
    .summary = "A texture's type or variant is one that the project does not allow",
    .explanation =
        "Many loaders read only some types of image, and only their plain form. With no option set, the rule allows "
        "BMP, PNG, JPEG and TGA without any of the variants below. Set a type to false if your loader lacks it, and a "
        "variant to true if it reads it. Missing and broken images are left to their own rules.",
    .options = textureFormatOptions,
    .exampleSettings = textureFormatExample,
    .bad = {R"(0.5
1 3 1
paddle.bmp
0 0 0 0
1 1 0 0
2 0 1 0
0 0 0 0 1 2 0 0 1 0 0 1
)"},
    .good = {examples::texturedTriangle},
    .check = checkTextureFormat,
};

}  // namespace neurosis::rules
