#include <atomic>
#include <cstring>

#include "check.hpp"

namespace neurosis::rules {
namespace {

constexpr std::array uvRangeOptions{
    Option{"min", Option::Type::Number, 0, "The lowest coordinate allowed"},
    Option{"max", Option::Type::Number, 1, "The highest coordinate allowed"},
};

/// One flat loop over the values is four times as fast as a loop over triangles.
template <typename Test>
bool anyUvPasses(std::span<const Uvs> uvs, unsigned jobs, Test test) {
  std::atomic<int> any = 0;
  parallelBlocks(jobs, uvs.size(), [&](Index begin, Index end) {
    const std::span<const std::byte> bytes = std::as_bytes(uvs.subspan(begin, any == 0 ? end - begin : 0));
    int anyInBlock = 0;
    for (std::size_t index = 0; index < bytes.size() / sizeof(float); ++index) {
      float value = 0;
      std::memcpy(&value, &bytes[index * sizeof value], sizeof value);
      anyInBlock |= test(value);
    }
    any |= anyInBlock;
  });
  return any != 0;
}

void checkUvRange(Context& context, Findings& findings) {
  const float min = asFloat(*context.option("min"));
  const float max = asFloat(*context.option("max"));
  const auto isOutside = [min, max](float value) {
    return static_cast<int>(value < min) | static_cast<int>(value > max);
  };
  const Triangles& triangles = context.model.triangles;
  if (!anyUvPasses(triangles.uvs, context.jobs, isOutside)) {
    return;
  }
  const auto hasFault = [isOutside, uvs = triangles.uvs.data(), texture = triangles.texture.data()](std::size_t index) {
    int outside = 0;
    for (const float value : uvs[index]) {
      outside |= isOutside(value);
    }
    return (outside & static_cast<int>(texture[index] >= 0)) != 0;
  };
  Selection::where(context.jobs, triangles.size(), hasFault).forEach([&](Index triangle) {
    findings.report(Subject::triangle(triangle).withUvs(), [&] {
      const Uvs& uvs = triangles.uvs[triangle];
      const std::size_t at =
          field::firstUv + static_cast<std::size_t>(std::ranges::find_if(uvs, isOutside) - uvs.begin());
      Diagnostic finding = context.about(Section::Triangles, triangle, at);
      finding.message =
          fmt::format("{} has {} as its {}, outside {} to {}", context.nameOf(Section::Triangles, triangle),
                      quote(context.fieldText(Section::Triangles, triangle, at)), finding.label, min, max);
      finding.help = R"(if the texture is meant to tile, set this rule's "min" and "max" in datlint.json)";
      return finding;
    });
  });
}

}  // namespace

extern constexpr Rule uvRange{
    .name = "uv-range",
    .scope = Rule::Scope::Records,
    .level = Level::Warning,
    .summary = "A texture coordinate is outside the texture",
    .explanation =
        "Coordinates from 0 to 1 cover the texture once. Others repeat or smear it, which is often meant: for tiled "
        "models, widen the range or turn the rule off. Triangles without a texture are not checked.",
    .options = uvRangeOptions,
    .bad = {R"(0.5
1 3 1
crate.png
0 0 0 0
1 1 0 0
2 0 1 0
0 0 0 0 1 2 0 0 1.5 0 0 1
)"},
    .good = {examples::texturedTriangle},
    .check = checkUvRange,
};

}  // namespace neurosis::rules
