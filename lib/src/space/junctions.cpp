#include "neurosis/junctions.hpp"

#include <mutex>

#include "neurosis/spatial_index.hpp"

namespace neurosis {
namespace {

/// Looks for the ends of open edges within other open edges.
class JunctionSearch {
 public:
  JunctionSearch(const Model& model, std::vector<OpenSide> rim, double tolerance)
      : model_(model), rim_(std::move(rim)), tolerance_(tolerance) {
    // A shorter edge neither has room for a point within it nor runs along another.
    std::erase_if(rim_, [&](const OpenSide& side) {
      const Vector run = between(model.points[side.points[0]], model.points[side.points[1]]);
      return dot(run, run) <= tolerance * tolerance;
    });
    // The edges come first, so that each point is paired with an edge.
    Selection isEnd(model.points.size());
    shapes_.reserve(rim_.size() + std::min(2 * rim_.size(), model.points.size()));
    for (const OpenSide& side : rim_) {
      addShape(side.points[0], side.points[1]);
      isEnd.add(side.points[0]);
      isEnd.add(side.points[1]);
    }
    isEnd.forEach([&](Index point) { addShape(point, point); });
  }

  Junctions run(unsigned jobs) {
    std::vector<std::int32_t> groups(shapes_.size(), 1);
    std::fill_n(groups.begin(), rim_.size(), 0);
    const ShapeSet shapes{model_.points, shapes_, Contact::NearPoint, tolerance_, groups};
    const Pairs pairs = SpatialIndex(shapes, jobs).findPairs([&](const Shape& end, const Shape& host) {
      return liesWithin(end.corners[0], host) && mayTry(end.index) && triangleAlong(end, host);
    });
    std::optional<Index> stoppedAt = pairs.stoppedAt;
    for (auto end = static_cast<Index>(tries_.size()); end-- > rim_.size();) {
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
  void addShape(Index from, Index to) {
    shapes_.push_back({static_cast<std::int32_t>(from), static_cast<std::int32_t>(to), static_cast<std::int32_t>(to)});
  }

  Index pointOf(Index shape) const { return shapes_[shape][0]; }

  bool liesWithin(const Vector& place, const Shape& host) const {
    const Vector run = host.corners[1] - host.corners[0];
    // Most points that are near an edge are its own ends.
    if (dot(place - host.corners[0], run) <= 0 || dot(host.corners[1] - place, run) <= 0) {
      return false;
    }
    const Bearing at = bearingOf(place, host);
    return at.aside <= tolerance_ && at.along > tolerance_ && at.along < at.length - tolerance_;
  }

  /// Each try goes through all the edges at the point, so one with many, such as the hub of a book, gets only so many.
  bool mayTry(Index end) {
    std::call_once(hasEnds_, [&] {
      for (Index edge = 0; edge < rim_.size(); ++edge) {
        ends_.insert(ends_.end(), {{rim_[edge].points[0], edge}, {rim_[edge].points[1], edge}});
      }
      std::ranges::sort(ends_);
      tries_ = std::vector<std::atomic<Index>>(shapes_.size());
    });
    constexpr std::size_t fewEdges = 16;
    return edgesAt(pointOf(end)).size() <= fewEdges || ++tries_[end] <= SearchLimits{}.testsPerShape;
  }

  bool isGivenUp(Index end) const { return tries_[end] > SearchLimits{}.testsPerShape; }

  /// For an end within the host edge: another triangle that has an open edge from there along it.
  std::optional<Index> triangleAlong(const Shape& end, const Shape& host) const {
    const Bearing at = bearingOf(end.corners[0], host);
    for (const auto& [from, edge] : edgesAt(pointOf(end.index))) {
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

  std::span<const std::pair<Index, Index>> edgesAt(Index point) const {
    return std::ranges::equal_range(ends_, point, {}, &std::pair<Index, Index>::first);
  }

  const Model& model_;
  std::vector<OpenSide> rim_;
  double tolerance_;
  Column<Corners> shapes_;
  /// The rest is made when a point is first found within an edge, which on a sound model is never.
  std::once_flag hasEnds_;
  /// Each point, with each open edge at it.
  std::vector<std::pair<Index, Index>> ends_;
  std::vector<std::atomic<Index>> tries_;
};

/// False where it is clear that there is no junction without matching all points by place.
bool mayHaveJunction(const Model& model, MeshAnalysis& mesh, unsigned jobs) {
  // Matching by place only closes edges, unless it makes duplicates of two triangles that run one way along an edge.
  if (mesh.adjacency().repeatsDirection()) {
    return true;
  }
  std::vector<OpenSide> rim = mesh.adjacency().openSides();
  // A long rim is mostly seams, and is better closed first.
  if (rim.empty() || rim.size() > model.triangles.size() / 8) {
    return !rim.empty();
  }
  const Junctions byNumber = JunctionSearch(model, std::move(rim), mesh.tolerance()).run(jobs);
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
  if (!mayHaveJunction(model, mesh, jobs)) {
    return {};
  }
  Junctions junctions = JunctionSearch(model, mesh.adjacencyByPlace().openSides(), mesh.tolerance()).run(jobs);
  for (Junction& junction : junctions.found) {
    restoreNumbers(model, mesh.places(), junction);
  }
  std::ranges::sort(junctions.found, {}, &Junction::point);
  return junctions;
}

}  // namespace neurosis
