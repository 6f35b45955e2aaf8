#include "check.hpp"

namespace neurosis::rules {
namespace {

void checkNonManifoldEdge(Context& context, Findings& findings) {
  for (const CrowdedEdge& edge : context.mesh().crowdedEdges()) {
    findings.report(Subject::surface(edge.triangles, {&edge.points, 1}), [&] {
      Diagnostic finding = context.about(Section::Triangles, edge.triangles[2]);
      finding.message = fmt::format("{} triangles meet at the edge between points {} and {}; triangle {} is the third",
                                    edge.triangles.size(), edge.points[0], edge.points[1], edge.triangles[2]);
      finding.help = "remove a face that is hidden inside, or give the extra faces points of their own";
      finding.related = {context.pointTo(Section::Triangles, edge.triangles[0]),
                         context.pointTo(Section::Triangles, edge.triangles[1])};
      return finding;
    });
  }
}

}  // namespace

extern constexpr Rule nonManifoldEdge{
    .name = "non-manifold-edge",
    .scope = Rule::Scope::WholeMesh,
    .level = Level::Off,
    .summary = "More than two triangles meet at an edge",
    .explanation =
        "Such an edge has no one inside and outside, which upsets shadow volumes, collision and smoothing. "
        "Back-to-back pairs are not counted.",
    .bad = {R"(0.5
0 5 3
0 0 0 0
1 1 0 0
2 0 1 0
3 1 1 0
4 1 1 1
0 -1 0 0 1 2 0 0 1 0 0 1
1 -1 0 1 3 2 1 0 1 1 0 1
2 -1 0 1 2 4 0 0 0 0 0 0
)"},
    .good = {examples::square},
    .check = checkNonManifoldEdge,
};

}  // namespace neurosis::rules
