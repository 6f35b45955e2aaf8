#include "check.hpp"

namespace neurosis::rules {
namespace {

void checkMeshIndex(Context& context, Findings& findings) {
  const Column<std::int32_t>& meshes = context.model.triangles.mesh;
  const auto isNegative = [mesh = meshes.data()](std::size_t index) { return mesh[index] < 0; };
  Selection::where(context.jobs, meshes.size(), isNegative).forEach([&](Index triangle) {
    findings.report(Subject::triangle(triangle).tagged(static_cast<std::uint32_t>(meshes[triangle])), [&] {
      Diagnostic finding = context.about(Section::Triangles, triangle, field::mesh);
      finding.message = fmt::format("{} is in mesh {}, but meshes are numbered from 0",
                                    context.nameOf(Section::Triangles, triangle), meshes[triangle]);
      finding.help = "write 0 if the model has no groups";
      return finding;
    });
  });
}

}  // namespace

extern constexpr Rule meshIndex{
    .name = "mesh-index",
    .scope = Rule::Scope::Records,
    .level = Level::Warning,
    .summary = "A triangle has a negative mesh index",
    .explanation =
        "The mesh index groups triangles, and a loader may use it as a position in an array. Unlike the texture, it "
        "has no value for \"none\": a model without groups uses 0 throughout.",
    .bad = {R"(0.5
0 3 1
0 0 0 0
1 1 0 0
2 0 1 0
0 -1 -1 0 1 2 0 0 1 0 0 1
)"},
    .good = {examples::triangle},
    .check = checkMeshIndex,
};

}  // namespace neurosis::rules
