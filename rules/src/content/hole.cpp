#include "check.hpp"

namespace neurosis::rules {
namespace {

Diagnostic describeHole(const Context& context, std::span<const OpenEdge> rim) {
  const OpenEdge& first = rim.front();
  Diagnostic finding = context.about(Section::Triangles, first.triangle);
  finding.message = fmt::format("a hole of {} starts at triangle {}, between points {} and {}",
                                counted(std::ssize(rim), "edge"), first.triangle, first.points[0], first.points[1]);
  finding.help = "fill it with triangles, or merge the points along its rim if it is a seam";
  return finding;
}

void checkHole(Context& context, Findings& findings) {
  const std::vector<OpenEdge> edges = context.mesh().openEdges();
  std::vector<Edge> rim;
  for (auto begin = edges.begin(); begin != edges.end();) {
    const auto end = std::find_if(begin, edges.end(), [&](const OpenEdge& edge) { return edge.hole != begin->hole; });
    rim.clear();
    std::transform(begin, end, std::back_inserter(rim), [](const OpenEdge& edge) { return edge.points; });
    findings.report(Subject::surface({}, rim), [&] { return describeHole(context, {begin, end}); });
    begin = end;
  }
}

}  // namespace

extern constexpr Rule hole{
    .name = "hole",
    .scope = Rule::Scope::WholeMesh,
    .level = Level::Off,
    .summary = "The surface is open",
    .explanation =
        "Each connected set of edges that only one triangle uses is one hole. Many game models are open on purpose, "
        "where they meet the floor or a wall, so turn this on for those that must be closed. Edges go by point "
        "number: a seam of duplicate points counts as open.",
    .bad = {examples::triangle},
    .good = {examples::tetrahedron},
    .check = checkHole,
};

}  // namespace neurosis::rules
