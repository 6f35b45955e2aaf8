#include "check.hpp"
#include "fixing/degenerate_repair.hpp"

namespace neurosis::rules {
namespace {

std::string whyNoArea(const Model& model, const Corners& corners) {
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    const std::int32_t from = corners[corner];
    const std::int32_t to = corners[(corner + 1) % corners.size()];
    if (from == to) {
      return fmt::format("it uses point {} twice", from);
    }
    if (!repeatsPoint(corners) && model.points[from] == model.points[to]) {
      return fmt::format("points {} and {} are in the same place", from, to);
    }
  }
  return fmt::format("points {}, {} and {} lie on one line", corners[0], corners[1], corners[2]);
}

std::string adviceOn(const DegenerateRepair* repair) {
  if (repair == nullptr) {
    return "it seals a seam, which removing it would open; correct its points, or redraw the faces around it";
  }
  if (repair->split) {
    const std::size_t points = repair->split->middles.size();
    return fmt::format("it seals a seam: split triangle {} at {}, then remove it", repair->split->neighbour,
                       points == 1 ? fmt::format("point {}", repair->split->middles[0])
                                   : fmt::format("the {} points on its edge", points));
  }
  if (repair->merge) {
    return fmt::format("it seals a seam: use point {} in place of point {} everywhere, then remove it",
                       repair->merge->original, repair->merge->copy);
  }
  return "correct its points, or remove it";
}

void checkDegenerateTriangle(Context& context, Findings& findings) {
  const std::vector<DegenerateRepair> repairs = planDegenerateRepairs(context.model, context.mesh(), context.settings);
  std::vector<const DegenerateRepair*> repairOf(repairs.empty() ? 0 : context.model.triangles.size());
  for (const DegenerateRepair& repair : repairs) {
    for (const Index triangle : repair.triangles) {
      repairOf[triangle] = &repair;
    }
  }
  context.mesh().degenerateTriangles().forEach([&](Index triangle) {
    const DegenerateRepair* repair = repairs.empty() ? nullptr : repairOf[triangle];
    const auto describe = [&] {
      Diagnostic finding = context.about(Section::Triangles, triangle);
      finding.message = fmt::format("triangle {} has no area: {}", triangle,
                                    whyNoArea(context.model, context.model.triangles.corners[triangle]));
      finding.help = adviceOn(repair);
      return finding;
    };
    findings.report(Subject::triangle(triangle), describe,
                    repair != nullptr ? std::optional(Safety::Unsafe) : std::nullopt,
                    [&](Fixes& fixes) { repair->addTo(context.document, fixes); });
  });
}

}  // namespace

extern constexpr Rule degenerateTriangle{
    .name = "degenerate-triangle",
    .scope = Rule::Scope::WholeMesh,
    .level = Level::Warning,
    .summary = "A triangle has no area",
    .explanation =
        "Its height is at most a millionth of its longest edge, whatever the model's scale. It draws nothing and "
        "has no normal, so lighting and collision code may divide by zero.",
    .fix =
        "Unsafe: removes the triangle and renumbers the later ones. If it seals a seam, its long edge is turned "
        "instead, which splits the neighbour there in two, or its two points in one place are merged. Where neither "
        "can be done, it stays.",
    .bad = {R"(0.5
0 4 2
0 0 0 0
1 1 0 0
2 0 1 0
3 1 1 0
0 -1 0 0 1 2 0 0 1 0 0 1
1 -1 0 1 3 3 1 0 1 1 0 1
)"},
    .good = {examples::square},
    .check = checkDegenerateTriangle,
};

}  // namespace neurosis::rules
