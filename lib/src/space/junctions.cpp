#include "neurosis/junctions.hpp"

#include <mutex>
#include <numeric>

#include "neurosis/spatial_index.hpp"
#include "pages.hpp"

namespace neurosis {
namespace {

/// Looks for the ends of open edges within other open edges.
class JunctionSearch {
 public:
  JunctionSearch(const Model& model, const Adjacency& adjacency, double tolerance, unsigned jobs)
      : model_(model), rim_(adjacency.openSides()), tolerance_(tolerance), jobs_(jobs) {
    // A shorter edge neither has room for a point within it nor runs along another.
    std::erase_if(rim_, [&](const OpenSide& side) {
      const Vector run = between(model.points[side.points[0]], model.points[side.points[1]]);
      return dot(run, run) <= tolerance * tolerance;
    });
    Selection isEnd(model.points.size());
    for (const OpenSide& side : rim_) {
      isEnd.add(side.points[0]);
      isEnd.add(side.points[1]);
    }
    std::size_t count = rim_.size();
    isEnd.forEach([&](Index /*point*/) { ++count; });
    // The edges come first, so that each point is paired with an edge.
    resizeToFill(shapes_, count, jobs);
    auto next = std::ranges::transform(rim_, shapes_.begin(), [](const OpenSide& side) {
                  return segmentOf(side.points[0], side.points[1]);
                }).out;
    isEnd.forEach([&](Index point) { *next++ = segmentOf(point, point); });
  }

  Junctions run() {
    Column<std::int32_t> groups;
    resizeToFill(groups, shapes_.size(), jobs_);
    std::fill(std::fill_n(groups.begin(), rim_.size(), 0), groups.end(), 1);
    const ShapeSet shapes{model_.points, shapes_, Contact::NearPoint, tolerance_, groups};
    // In foliage each edge passes by many points, but a test is quick.
    const Pairs pairs = SpatialIndex(shapes, jobs_, {.leastTests = 4 * SearchLimits{}.leastTests})
                            .findPairs([&](const Shape& end, const Shape& host) {
                              return liesWithin(end.corners[0], host) && mayTry(end.index) && triangleAlong(end, host);
                            });
    std::optional<Index> stoppedAt = pairs.stoppedAt;
    for (auto end = static_cast<Index>(rim_.size() + tries_.size()); end-- > rim_.size();) {
      stoppedAt = isGivenUp(end) ? std::min(stoppedAt.value_or(end), end) : stoppedAt;
    }
    Junctions junctions{.stoppedAt = stoppedAt ? std::optional(pointOf(*stoppedAt)) : std::nullopt};
    for (const auto& [end, host] : pairs.found) {
      if (!isGivenUp(end)) {
        junctions.found.push_back({pointOf(end), *triangleAlong(shapes[end], shapes[host]), rim_[host]});
      }
    }
    return junctions;
  }

 private:
  static Corners segmentOf(Index from, Index to) {
    return {static_cast<std::int32_t>(from), static_cast<std::int32_t>(to), static_cast<std::int32_t>(to)};
  }

  Index pointOf(Index shape) const { return shapes_[shape][0]; }

  bool liesWithin(const Vector& place, const Shape& host) const {
    const Bearing at = bearingOf(place, host);
    return at.aside <= tolerance_ && at.along > tolerance_ && at.along < at.length - tolerance_;
  }

  /// Each try goes through all the edges at the point, so one with many, such as the hub of a book, gets only so many.
  bool mayTry(Index end) {
    std::call_once(hasEdgesAtPoints_, [&] {
      listEdgesAtPoints();
      tries_ = std::vector<std::atomic<Index>>(shapes_.size() - rim_.size());
    });
    constexpr std::size_t fewEdges = 16;
    return edgesAt(pointOf(end)).size() <= fewEdges || ++tries_[end - rim_.size()] <= SearchLimits{}.testsPerShape;
  }

  bool isGivenUp(Index end) const { return tries_[end - rim_.size()] > SearchLimits{}.testsPerShape; }

  /// For an end within the host edge: another triangle that has an open edge from there along it.
  std::optional<Index> triangleAlong(const Shape& end, const Shape& host) const {
    const Bearing at = bearingOf(end.corners[0], host);
    const Index from = pointOf(end.index);
    for (const Index edge : edgesAt(from)) {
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

  /// A counting sort.
  void listEdgesAtPoints() {
    resizeToFill(firstEdgeAt_, model_.points.size() + 1, jobs_);
    for (const OpenSide& side : rim_) {
      ++firstEdgeAt_[side.points[0]];
      ++firstEdgeAt_[side.points[1]];
    }
    std::partial_sum(firstEdgeAt_.begin(), firstEdgeAt_.end(), firstEdgeAt_.begin());
    resizeToFill(edgesByPoint_, 2 * rim_.size(), jobs_);
    for (auto edge = static_cast<Index>(rim_.size()); edge-- > 0;) {
      for (const Index point : rim_[edge].points) {
        edgesByPoint_[--firstEdgeAt_[point]] = edge;
      }
    }
  }

  std::span<const Index> edgesAt(Index point) const {
    return std::span(edgesByPoint_).subspan(firstEdgeAt_[point], firstEdgeAt_[point + 1] - firstEdgeAt_[point]);
  }

  const Model& model_;
  std::vector<OpenSide> rim_;
  double tolerance_;
  unsigned jobs_;
  Column<Corners> shapes_;
  /// The rest is made when a point is first found within an edge, which on a sound model is never.
  std::once_flag hasEdgesAtPoints_;
  std::vector<Index> firstEdgeAt_;
  Column<Index> edgesByPoint_;
  /// For each point among the shapes.
  std::vector<std::atomic<Index>> tries_;
};

/// False where it is clear that there is no junction without matching all points by place.
bool mayHaveJunction(const Model& model, MeshAnalysis& mesh, unsigned jobs) {
  // Matching by place only closes edges, unless it makes duplicates of two triangles that run one way along an edge.
  if (mesh.adjacency().repeatsDirection()) {
    return true;
  }
  const std::size_t rim = mesh.adjacency().countOpenSides();
  // A long rim is mostly seams, and is better closed first.
  if (rim == 0 || rim > model.triangles.size() / 8) {
    return rim > 0;
  }
  const Junctions byNumber = JunctionSearch(model, mesh.adjacency(), mesh.tolerance(), jobs).run();
  return !byNumber.found.empty() || byNumber.stoppedAt;
}

/// Turns the first point of each place into the one that the triangle really uses.
void restoreNumbers(const Model& model, const Column<Index>& places, Junction& junction) {
  const auto restore = [&](Index& point, Index triangle) {
    point = *std::ranges::find(model.triangles.corners[triangle], point,
                               [&](std::int32_t corner) { return places[corner]; });
  };
  restore(junction.point, junction.triangle);
  restore(junction.host.points[0], junction.host.triangle);
  restore(junction.host.points[1], junction.host.triangle);
  std::ranges::sort(junction.host.points);
}

}  // namespace

Junctions findJunctions(const Model& model, MeshAnalysis& mesh, unsigned jobs) {
  if (!mayHaveJunction(model, mesh, jobs) || mesh.adjacencyByPlace().countOpenSides() == 0) {
    return {};
  }
  Junctions junctions = JunctionSearch(model, mesh.adjacencyByPlace(), mesh.tolerance(), jobs).run();
  for (Junction& junction : junctions.found) {
    restoreNumbers(model, mesh.places(), junction);
  }
  std::ranges::sort(junctions.found, {}, &Junction::point);
  return junctions;
}

}  // namespace neurosis
