#include "content/pairs.hpp"
#include "neurosis/junctions.hpp"

namespace neurosis::rules {
namespace {

Diagnostic describeJunction(const Context& context, const Junction& junction) {
  const auto& [point, triangle, host] = junction;
  Diagnostic finding = context.about(Section::Points, point);
  finding.message = fmt::format(
      "point {} of triangle {} lies within the edge of triangle {} between points {} and {}, so the seam can sparkle",
      point, triangle, host.triangle, host.points[0], host.points[1]);
  finding.help = fmt::format("split triangle {} in two at point {}", host.triangle, point);
  finding.related = {context.pointTo(Section::Triangles, host.triangle)};
  return finding;
}

void checkTJunction(Context& context, Findings& findings) {
  const Junctions junctions = findJunctions(context.model, context.mesh(), context.jobs);
  reportSearch(context, findings, Section::Points, junctions.stoppedAt, junctions.found, &Junction::point,
               [&](const Junction& junction) {
                 Subject subject =
                     Subject::point(junction.point).knownOnlyBy(context.identify(Subject::point(junction.point)));
                 subject.triangles = {&junction.host.triangle, 1};
                 subject.edges = {&junction.host.points, 1};
                 findings.report(subject, [&] { return describeJunction(context, junction); });
               });
}

}  // namespace

extern constexpr Rule tJunction{
    .name = "t-junction",
    .scope = Rule::Scope::WholeMesh,
    .level = Level::Warning,
    .summary = "A point lies within another triangle's open edge",
    .explanation =
        "One side of a seam is split at the point and the other is not. The two are rounded differently on screen, so "
        "the background sparkles through. The point must have an open edge along the other, so a corner that only "
        "touches is no fault. Here edges go by the places of their points, not by number, and a triangle without area "
        "closes one. Each place is reported once. The tolerance and the limit of the search are those of "
        "self-intersection.",
    .bad = {R"(0.5
0 5 3
0 0 4 0
1 8 4 0
2 4 8 0
3 4 0 0
4 4 4 0
0 -1 0 0 1 2 0 0 0 0 0 0
1 -1 0 0 3 4 0 0 0 0 0 0
2 -1 0 4 3 1 0 0 0 0 0 0
)"},
    .good = {R"(0.5
0 5 4
0 0 4 0
1 8 4 0
2 4 8 0
3 4 0 0
4 4 4 0
0 -1 0 0 4 2 0 0 0 0 0 0
1 -1 0 0 3 4 0 0 0 0 0 0
2 -1 0 4 3 1 0 0 0 0 0 0
3 -1 0 4 1 2 0 0 0 0 0 0
)"},
    .check = checkTJunction,
};

}  // namespace neurosis::rules
