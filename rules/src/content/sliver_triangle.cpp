#include "check.hpp"

namespace neurosis::rules {
namespace {

constexpr std::array sliverTriangleOptions{
    Option{"ratio", Option::Type::Size, 0.01, "The least height, as a share of the longest edge"},
};

void checkSliverTriangle(Context& context, Findings& findings) {
  const double ratio = *context.option("ratio");
  const auto isSliver = [&](std::size_t triangle) {
    const TriangleShape shape = shapeOf(context.model, triangle);
    return !shape.isDegenerate() && shape.heightRatio() < ratio;
  };
  Selection::where(context.jobs, context.model.triangles.size(), isSliver).forEach([&](Index triangle) {
    findings.report(Subject::triangle(triangle), [&] {
      Diagnostic finding = context.about(Section::Triangles, triangle);
      finding.message = fmt::format("triangle {} is a sliver: its height is {:.2g} of its longest edge, under {}",
                                    triangle, shapeOf(context.model, triangle).heightRatio(), ratio);
      finding.help = "merge its nearest points, or split the face along its other diagonal";
      return finding;
    });
  });
}

}  // namespace

extern constexpr Rule sliverTriangle{
    .name = "sliver-triangle",
    .scope = Rule::Scope::WholeMesh,
    .level = Level::Off,
    .summary = "A triangle is very thin",
    .explanation =
        "Thin triangles shimmer, shade badly and cost more to draw than their area suggests. Those with no area at "
        "all are left to degenerate-triangle.",
    .options = sliverTriangleOptions,
    .bad = {R"(0.5
0 3 1
0 0 0 0
1 1 0 0
2 0 0.001 0
0 -1 0 0 1 2 0 0 1 0 0 1
)"},
    .good = {examples::triangle},
    .check = checkSliverTriangle,
};

}  // namespace neurosis::rules
