#include "check.hpp"

namespace neurosis::rules {
namespace {

constexpr std::array texelDensityOptions{
    Option{"min", Option::Type::Size, std::nullopt, "The fewest texels per unit of length"},
    Option{"max", Option::Type::Size, std::nullopt, "The most texels per unit of length"},
};

constexpr std::array texelDensityExample{Rule::Setting{"min", 32}};

void checkTexelDensity(Context& context, Findings& findings) {
  const double min = context.option("min").value_or(0);
  const double max = context.option("max").value_or(std::numeric_limits<double>::infinity());
  const Model& model = context.model;
  std::vector<double> texels;
  for (Index texture = 0; texture < model.textures.size(); ++texture) {
    const Image& image = context.textureFile(texture).image;
    texels.push_back(static_cast<double>(image.width) * image.height);
  }
  const auto densityOf = [&](std::size_t triangle) {
    const double covered = shapeOf(model.triangles.uvs[triangle]).area() * texels[model.triangles.texture[triangle]];
    return std::sqrt(covered / shapeOf(model, triangle).area());
  };
  const Selection& degenerate = context.mesh().degenerateTriangles();
  const auto isOutside = [&](std::size_t triangle) {
    const std::int32_t texture = model.triangles.texture[triangle];
    if (texture == noTexture || texels[texture] == 0 || degenerate.contains(triangle)) {
      return false;
    }
    const double density = densityOf(triangle);
    return density < min || density > max;
  };
  Selection::where(context.jobs, model.triangles.size(), isOutside).forEach([&](Index triangle) {
    findings.report(Subject::triangle(triangle).withUvs(), [&] {
      const double density = densityOf(triangle);
      Diagnostic finding = context.about(Section::Triangles, triangle);
      finding.message = fmt::format("triangle {} has {:.4g} texels per unit of length, {} {}", triangle, density,
                                    density < min ? "under" : "over", density < min ? min : max);
      finding.help = density < min ? "give it more of the texture, or use a larger image"
                                   : "give it less of the texture, or use a smaller image";
      return finding;
    });
  });
}

}  // namespace

extern constexpr Rule texelDensity{
    .name = "texel-density",
    .scope = Rule::Scope::WholeMesh,
    .level = Level::Off,
    .summary = "A triangle's texture is too coarse or too fine",
    .explanation =
        "The density is the square root of the texels that a triangle covers over its area: texels per unit of "
        "length. Keeping it within a range makes models look equally sharp side by side. It needs the texture's "
        "size, so it skips textures that are missing or of a type that is not examined. Only the limits that you "
        "set apply.",
    .options = texelDensityOptions,
    .exampleSettings = texelDensityExample,
    .bad = {R"(0.5
1 3 1
crate.png
0 0 0 0
1 8 0 0
2 0 8 0
0 0 0 0 1 2 0 0 1 0 0 1
)",
            "crate.png has 64 by 64 pixels."},
    .good = {examples::texturedTriangle},
    .check = checkTexelDensity,
};

}  // namespace neurosis::rules
