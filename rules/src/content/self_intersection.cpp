#include "content/pairs.hpp"

namespace neurosis::rules {
namespace {

void checkSelfIntersection(Context& context, Findings& findings) {
  const Model& model = context.model;
  const double tolerance = context.mesh().tolerance();
  const Selection unpaired = unpairedTriangles(context);
  const SpatialIndex index({model.points, model.triangles.corners, Contact::Crossing, tolerance, {}, &unpaired},
                           context.jobs);
  const Pairs pairs =
      index.findPairs([tolerance](const Shape& a, const Shape& b) { return passesThrough(a, b, tolerance); });
  reportPairs(context, findings, pairs, [](const Pair& pair, Diagnostic& finding) {
    finding.message = fmt::format("triangle {} passes through triangle {}", pair.later, pair.earlier);
    finding.help = "move them apart, or cut both where they cross and remove what is hidden";
  });
}

}  // namespace

extern constexpr Rule selfIntersection{
    .name = "self-intersection",
    .scope = Rule::Scope::WholeMesh,
    .level = Level::Off,
    .summary = "A triangle passes through an earlier one",
    .explanation =
        "Parts of game models are often pushed into each other on purpose, so turn this on for those that must be "
        "one clean surface, such as collision meshes. Touching is not passing through: the two must be caught by "
        "more than the tolerance, which is 1/100,000 of the longest side of the box around the used points. Far from "
        "the origin, where floats are coarse, it is at least 1/2,000,000 of the largest coordinate. Triangles are "
        "judged in pairs, so parts that meet only along their triangles' edges are not found: a wall that goes through "
        "a floor exactly on a line of its grid, or two boxes that overlap with their sides flush. "
        "Duplicates and triangles without area are left out. Where so much is piled up that the search would need "
        "over 300 comparisons for each record, it stops, and a finding says where.",
    .bad = {R"(0.5
0 6 2
0 0 0 0
1 8 0 0
2 0 8 0
3 1 1 3
4 3 1 3
5 2 1 -1
0 -1 0 0 1 2 0 0 1 0 0 1
1 -1 0 3 4 5 0 0 1 0 0 1
)"},
    .good = {R"(0.5
0 6 2
0 0 0 0
1 8 0 0
2 0 8 0
3 1 1 3
4 3 1 3
5 2 1 0
0 -1 0 0 1 2 0 0 1 0 0 1
1 -1 0 3 4 5 0 0 1 0 0 1
)"},
    .check = checkSelfIntersection,
};

}  // namespace neurosis::rules
