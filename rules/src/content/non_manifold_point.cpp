#include <utility>

#include "check.hpp"
#include "neurosis/sided_sets.hpp"

namespace neurosis::rules {
namespace {

/// The triangles at one point that are joined across its edges.
struct Fan {
  Index point;
  Index firstTriangle;

  friend auto operator<=>(const Fan&, const Fan&) = default;
};

/// The fans of the points that have several, in order.
std::vector<Fan> findSharedFans(Context& context) {
  const Column<Corners>& corners = context.model.triangles.corners;
  // Corners go by three times their triangle, plus 0 to 2.
  const auto cornerAt = [&](Index point, Side side) {
    const auto [first, second, third] = corners[side.triangle()];
    return 3 * side.triangle() + static_cast<Index>(std::cmp_equal(second, point)) +
           2 * static_cast<Index>(std::cmp_equal(third, point));
  };
  SidedSets sets(3 * corners.size());
  Selection hasEdges(corners.size());
  context.mesh().adjacency().forEachEdge([&](const Edge& edge, std::span<const Side> sides) {
    hasEdges.add(sides[0].triangle());
    for (const Side side : sides.subspan(1)) {
      hasEdges.add(side.triangle());
      sets.join(cornerAt(edge[0], sides[0]), cornerAt(edge[0], side));
      sets.join(cornerAt(edge[1], sides[0]), cornerAt(edge[1], side));
    }
  });
  std::vector<Fan> fans;
  std::vector<Index> fansAt(context.model.points.size());
  hasEdges.forEach([&](Index triangle) {
    for (Index corner = 0; corner < 3; ++corner) {
      if (sets.isRoot(3 * triangle + corner)) {
        fans.push_back({static_cast<Index>(corners[triangle][corner]), triangle});
        ++fansAt[fans.back().point];
      }
    }
  });
  std::erase_if(fans, [&](const Fan& fan) { return fansAt[fan.point] == 1; });
  std::ranges::sort(fans);
  return fans;
}

Diagnostic describeFans(const Context& context, Index point, std::span<const Index> triangles) {
  Diagnostic finding = context.about(Section::Points, point);
  finding.message = fmt::format(
      "{} fans of triangles meet at point {} and share no edge; triangle {} is in one, and triangle {} in another",
      triangles.size(), point, triangles[0], triangles[1]);
  finding.help = "give each fan a point of its own, or join them along an edge";
  finding.related = {context.pointTo(Section::Triangles, triangles[0]),
                     context.pointTo(Section::Triangles, triangles[1])};
  return finding;
}

void checkNonManifoldPoint(Context& context, Findings& findings) {
  const std::vector<Fan> fans = findSharedFans(context);
  std::vector<Index> triangles;
  for (auto fan = fans.begin(); fan != fans.end();) {
    const Index point = fan->point;
    for (triangles.clear(); fan != fans.end() && fan->point == point; ++fan) {
      triangles.push_back(fan->firstTriangle);
    }
    Subject subject = Subject::point(point).knownOnlyBy(context.identify(Subject::point(point)));
    subject.triangles = triangles;
    findings.report(subject, [&] { return describeFans(context, point, triangles); });
  }
}

}  // namespace

extern constexpr Rule nonManifoldPoint{
    .name = "non-manifold-point",
    .scope = Rule::Scope::WholeMesh,
    .level = Level::Off,
    .summary = "The triangles at a point form more than one fan",
    .explanation =
        "Surfaces are pinched together at the point, as in a bow tie, and share no edge there. No one normal suits "
        "it, so smooth shading shows a blot, and tools that subdivide or simplify meshes may refuse it. Duplicates "
        "and triangles that repeat a point are left out.",
    .bad = {R"(0.5
0 5 2
0 0 1 0
1 2 1 0
2 1 2 0
3 1 0 0
4 1 1 0
0 -1 0 0 3 4 0 0 0 0 0 0
1 -1 0 4 1 2 0 0 0 0 0 0
)"},
    .good = {examples::square},
    .check = checkNonManifoldPoint,
};

}  // namespace neurosis::rules
