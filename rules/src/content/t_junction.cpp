#include <mutex>

#include "content/pairs.hpp"

namespace neurosis::rules {
namespace {

/// A point within an open edge.
struct Junction {
  Index point;
  /// The point's own triangle, which has an open edge along the other's.
  Index triangle;
  OpenSide host;
};

/// Looks for the ends of open edges within other open edges.
class JunctionSearch {
 public:
  JunctionSearch(const Model& model, std::vector<OpenSide> rim, double tolerance, unsigned jobs)
      : model_(model), rim_(std::move(rim)), tolerance_(tolerance) {
    // The edges come first, so that each point is paired with an edge.
    Selection isEnd(model.points.size());
    shapes_.reserve(rim_.size() + std::min(2 * rim_.size(), model.points.size()));
    for (const OpenSide& side : rim_) {
      addShape(side.points[0], side.points[1]);
      isEnd.add(side.points[0]);
      isEnd.add(side.points[1]);
    }
    isEnd.forEach([&](Index point) { addShape(point, point); });
    std::vector<std::int32_t> groups(shapes_.size(), 1);
    std::fill_n(groups.begin(), rim_.size(), 0);
    pairs_ = SpatialIndex({model.points, shapes_, Contact::NearPoint, tolerance, groups}, jobs)
                 .findPairs([&](const Shape& end, const Shape& host) { return triangleAlong(end, host).has_value(); });
  }

  bool isClean() const { return pairs_.found.empty() && !pairs_.stoppedAt; }
  std::optional<Index> stoppedAt() const {
    return pairs_.stoppedAt ? std::optional(pointOf(*pairs_.stoppedAt)) : std::nullopt;
  }

  std::vector<Junction> junctions() {
    const ShapeSet shapes{model_.points, shapes_, Contact::NearPoint, tolerance_};
    std::vector<Junction> found;
    found.reserve(pairs_.found.size());
    for (const auto& [end, host] : pairs_.found) {
      found.push_back({pointOf(end), *triangleAlong(shapes[end], shapes[host]), rim_[host]});
    }
    return found;
  }

 private:
  void addShape(Index from, Index to) {
    shapes_.push_back({static_cast<std::int32_t>(from), static_cast<std::int32_t>(to), static_cast<std::int32_t>(to)});
  }

  Index pointOf(Index shape) const { return shapes_[shape][0]; }

  /// If the end is within the host edge: another triangle that has an open edge from there along it.
  std::optional<Index> triangleAlong(const Shape& end, const Shape& host) {
    const Vector run = host.corners[1] - host.corners[0];
    // Most points that are near an edge are its own ends.
    if (dot(end.corners[0] - host.corners[0], run) <= 0 || dot(host.corners[1] - end.corners[0], run) <= 0) {
      return std::nullopt;
    }
    const Bearing at = bearingOf(end.corners[0], host);
    if (at.aside > tolerance_ || at.along <= tolerance_ || at.along >= at.length - tolerance_) {
      return std::nullopt;
    }
    const Index point = pointOf(end.index);
    for (const auto& [from, edge] : edgesAt(point)) {
      const OpenSide& own = rim_[edge];
      const Point& other = model_.points[own.points[0] ^ own.points[1] ^ from];
      if (own.triangle != rim_[host.index].triangle &&
          runsAlong(Shape::of(model_.points[from], other, other), host, at)) {
        return own.triangle;
      }
    }
    return std::nullopt;
  }

  /// For an edge that starts within the host. They are compared where the first of them ends.
  bool runsAlong(const Shape& edge, const Shape& host, const Bearing& start) const {
    const Bearing end = bearingOf(edge.corners[1], host);
    if (std::abs(end.along - start.along) <= tolerance_) {
      return false;
    }
    const bool endsWithin = end.along >= 0 && end.along <= end.length;
    return (endsWithin ? end : bearingOf(host.corners[end.along < 0 ? 0 : 1], edge)).aside <= tolerance_;
  }

  /// The point, with each open edge at it. On a sound model this is never asked.
  std::span<const std::pair<Index, Index>> edgesAt(Index point) {
    std::call_once(hasEnds_, [&] {
      for (Index edge = 0; edge < rim_.size(); ++edge) {
        ends_.insert(ends_.end(), {{rim_[edge].points[0], edge}, {rim_[edge].points[1], edge}});
      }
      std::ranges::sort(ends_);
    });
    return std::ranges::equal_range(ends_, point, {}, &std::pair<Index, Index>::first);
  }

  const Model& model_;
  std::vector<OpenSide> rim_;
  double tolerance_;
  Column<Corners> shapes_;
  std::once_flag hasEnds_;
  std::vector<std::pair<Index, Index>> ends_;
  Pairs pairs_;
};

/// False where it is clear that there is no junction without matching all points by place.
bool mayHaveJunction(Context& context) {
  std::vector<OpenSide> rim = context.mesh().adjacency().openSides();
  // Matching by place only closes edges. A long rim is mostly seams, and is better closed first.
  return !rim.empty() &&
         (rim.size() > context.model.triangles.size() / 8 ||
          !JunctionSearch(context.model, std::move(rim), context.mesh().tolerance(), context.jobs).isClean());
}

/// Turns the first point of each place into the one that the triangle really uses.
void restoreNumbers(Context& context, Junction& junction) {
  const auto restore = [&](Index& point, Index triangle) {
    const Column<Index>& places = context.mesh().places();
    point = *std::ranges::find(context.model.triangles.corners[triangle], point,
                               [&](std::int32_t corner) { return places[corner]; });
  };
  restore(junction.point, junction.triangle);
  restore(junction.host.points[0], junction.host.triangle);
  restore(junction.host.points[1], junction.host.triangle);
  std::ranges::sort(junction.host.points);
}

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
  if (!mayHaveJunction(context)) {
    return;
  }
  MeshAnalysis& mesh = context.mesh();
  JunctionSearch search(context.model, mesh.adjacencyByPlace().openSides(), mesh.tolerance(), context.jobs);
  std::vector<Junction> junctions = search.junctions();
  for (Junction& junction : junctions) {
    restoreNumbers(context, junction);
  }
  std::ranges::sort(junctions, {}, &Junction::point);
  reportSearch(context, findings, Section::Points, search.stoppedAt(), junctions, &Junction::point,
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
        "closes one. Each place is reported once. The tolerance is that of self-intersection.",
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
