#include "neurosis/mesh.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "mesh/patches.hpp"
#include "mesh/prefetch.hpp"
#include "neurosis/geometry.hpp"
#include "pages.hpp"
#include "space/lanes.hpp"

namespace neurosis {
namespace {

/// The positions below `count` that no triangle names. `visitUses(triangle, use)` calls `use` for each that one does.
template <typename VisitUses>
Selection findUnused(const Model& model, unsigned jobs, std::size_t count, VisitUses visitUses) {
  // Each thread marks a table of its own, with a slot in front for "no texture".
  constexpr std::size_t mostTables = 4;
  std::vector<std::vector<std::uint8_t>> tables(
      std::clamp<std::size_t>(std::min<std::size_t>(jobs, blocksIn(model.triangles.size())), 1, mostTables));
  parallelFor(jobs, tables.size(), [&](std::size_t slice, unsigned /*worker*/) {
    tables[slice].resize(count + 1);
    std::uint8_t* const slots = tables[slice].data() + 1;
    const std::size_t end = model.triangles.size() * (slice + 1) / tables.size();
    const VisitUses visit = visitUses;
    for (std::size_t triangle = model.triangles.size() * slice / tables.size(); triangle < end; ++triangle) {
      visit(triangle, [slots](std::int32_t index) { slots[index] = 1; });
    }
  });
  for (const std::vector<std::uint8_t>& table : std::span(tables).subspan(1)) {
    std::ranges::transform(table, tables[0], tables[0].begin(), std::bit_or{});
  }
  return Selection::where(jobs, count, [used = tables[0].data() + 1](std::size_t index) { return used[index] == 0; });
}

/// Floats show of most triangles that they have five times the least height. The others are measured exactly.
void addDegenerate(const Model& model, Index begin, Index end, Selection& degenerate) {
  const Corners* const corners = model.triangles.corners.data();
  const std::span<const Point> points = model.points;
  for (Index first = begin; first < end; first += 4) {
    if (first + 4 + prefetchDistance <= end) {
      for (const Corners& ahead : std::span(corners + first + prefetchDistance, 4)) {
        prefetchPoints(points, ahead);
      }
    }
    if (first + 4 <= end) {
      const auto [a, ab, ac] =
          FourTriangles::of(points.data(), [&](std::size_t lane) -> const Corners& { return corners[first + lane]; });
      const LaneVectors normal = cross(ab, ac);
      const Lanes least = static_cast<float>(10 * TriangleShape::degenerateRatio) * (dot(ab, ab) + dot(ac, ac));
      if (!holdsInAny(~(dot(normal, normal) > least * least + std::numeric_limits<float>::min()))) {
        continue;
      }
    }
    for (Index triangle = first; triangle < std::min(first + 4, end); ++triangle) {
      if (shapeOf(model, triangle).isDegenerate()) {
        degenerate.add(triangle);
      }
    }
  }
}

}  // namespace

MeshAnalysis::MeshAnalysis(const Model& model, unsigned jobs) : model_(model), jobs_(jobs) {}

MeshAnalysis::~MeshAnalysis() = default;

const Adjacency& MeshAnalysis::adjacency() {
  return adjacency_ ? *adjacency_ : adjacency_.emplace(model_.triangles.corners, model_.points.size(), jobs_);
}

const Adjacency& MeshAnalysis::adjacencyByPlace() {
  if (adjacencyByPlace_) {
    return *adjacencyByPlace_;
  }
  const Column<Index>& place = places();
  if (!sharesPlaces_) {
    return adjacency();
  }
  resizeToFill(cornersByPlace_, model_.triangles.size(), jobs_);
  parallelBlocks(jobs_, cornersByPlace_.size(), [&](Index begin, Index end) {
    for (Index triangle = begin; triangle < end; ++triangle) {
      std::ranges::transform(model_.triangles.corners[triangle], cornersByPlace_[triangle].begin(),
                             [&](std::int32_t point) { return static_cast<std::int32_t>(place[point]); });
    }
  });
  return adjacencyByPlace_.emplace(cornersByPlace_, model_.points.size(), jobs_);
}

const Column<Index>& MeshAnalysis::places() {
  if (!places_) {
    places_ = placesOf(model_.points, jobs_);
    for (Index point = 0; point < places_->size() && !sharesPlaces_; ++point) {
      sharesPlaces_ = (*places_)[point] != point;
    }
  }
  return *places_;
}

double MeshAnalysis::tolerance() {
  if (!tolerance_) {
    const Selection& unused = unusedPoints();
    Bounds bounds = Bounds::none();
    for (Index point = 0; point < model_.points.size(); ++point) {
      if (!unused.contains(point)) {
        bounds.add(model_.points[point]);
      }
    }
    tolerance_ = toleranceFor(bounds);
  }
  return *tolerance_;
}

const Patches& MeshAnalysis::patches() {
  if (!patches_) {
    patches_ = std::make_unique<Patches>(model_, adjacency(), degenerateTriangles());
  }
  return *patches_;
}

const Selection& MeshAnalysis::degenerateTriangles() {
  if (!degenerate_) {
    degenerate_.emplace(model_.triangles.size());
    parallelBlocks(jobs_, model_.triangles.size(),
                   [&](Index begin, Index end) { addDegenerate(model_, begin, end, *degenerate_); });
  }
  return *degenerate_;
}

const std::vector<Repeat>& MeshAnalysis::duplicateTriangles() {
  return adjacency().duplicates();
}

std::vector<Repeat> MeshAnalysis::duplicatePoints() {
  const Column<Index>& place = places();
  std::vector<Repeat> repeats;
  for (Index point = 0; point < place.size(); ++point) {
    if (place[point] != point) {
      repeats.push_back({point, place[point]});
    }
  }
  return repeats;
}

const Selection& MeshAnalysis::unusedPoints() {
  if (!unused_) {
    unused_ = findUnused(model_, jobs_, model_.points.size(),
                         [corners = model_.triangles.corners.data()](std::size_t triangle, auto use) {
                           std::ranges::for_each(corners[triangle], use);
                         });
  }
  return *unused_;
}

Selection MeshAnalysis::unusedTextures() const {
  return findUnused(
      model_, jobs_, model_.textures.size(),
      [texture = model_.triangles.texture.data()](std::size_t triangle, auto use) { use(texture[triangle]); });
}

std::vector<OpenEdge> MeshAnalysis::openEdges() {
  std::vector<OpenEdge> open;
  SidedSets rims(model_.points.size());
  for (const auto& [edge, triangle] : adjacency().openSides()) {
    open.push_back({edge, triangle, 0});
    rims.join(edge[0], edge[1]);
  }
  // A triangle's edges all touch, so no two holes have the same first triangle, and it can name its hole.
  std::vector<Index> firstTriangle(open.empty() ? 0 : model_.points.size(), std::numeric_limits<Index>::max());
  for (OpenEdge& edge : open) {
    edge.hole = rims.find(edge.points[0]).root;
    firstTriangle[edge.hole] = std::min(firstTriangle[edge.hole], edge.triangle);
  }
  for (OpenEdge& edge : open) {
    edge.hole = firstTriangle[edge.hole];
  }
  std::ranges::sort(open, {}, [](const OpenEdge& edge) { return std::tie(edge.hole, edge.triangle, edge.points); });
  return open;
}

std::vector<CrowdedEdge> MeshAnalysis::crowdedEdges() {
  const Adjacency& table = adjacency();
  std::vector<CrowdedEdge> crowded;
  if (!table.repeatsDirection()) {
    return crowded;
  }
  std::vector<std::pair<Index, Index>> byThirdPoint;
  table.forEachEdge([&](const Edge& edge, std::span<const Side> uses) {
    if (uses.size() <= 2) {
      return;
    }
    byThirdPoint.clear();
    for (const Side use : uses) {
      byThirdPoint.emplace_back(table.thirdPoint(edge, use), use.triangle());
    }
    std::ranges::sort(byThirdPoint);
    // With the duplicates gone, two triangles of the same points are a back-to-back pair.
    std::vector<Index> single;
    for (std::size_t index = 0; index < byThirdPoint.size(); ++index) {
      if (index + 1 < byThirdPoint.size() && byThirdPoint[index].first == byThirdPoint[index + 1].first) {
        ++index;
      } else {
        single.push_back(byThirdPoint[index].second);
      }
    }
    if (single.size() > 2) {
      std::ranges::sort(single);
      crowded.push_back({edge, std::move(single)});
    }
  });
  std::ranges::stable_sort(crowded, {}, [](const CrowdedEdge& edge) { return edge.triangles[2]; });
  return crowded;
}

std::vector<Flip> MeshAnalysis::flippedTriangles() {
  return adjacency().repeatsDirection() ? patches().flips() : std::vector<Flip>{};
}

InsideOut MeshAnalysis::insideOut() {
  std::vector<Shell> shells = patches().shells();
  std::erase_if(shells, [](const Shell& shell) { return !shell.isSound; });
  if (std::ranges::none_of(shells, [](const Shell& shell) { return shell.volume < 0; })) {
    return {};
  }
  // A surface with a seam, a flipped triangle or one without area is not judged, but still holds its cavities.
  Selection isJudged(model_.triangles.size());
  for (const Shell& shell : shells) {
    std::ranges::for_each(shell.triangles, [&](Index triangle) { isJudged.add(triangle); });
  }
  for (Shell& shell : Patches(model_, adjacencyByPlace(), Selection(model_.triangles.size())).shells()) {
    if (!isJudged.contains(shell.triangles.front())) {
      shell.isSound = false;
      shells.push_back(std::move(shell));
    }
  }
  return findInsideOut(model_, std::move(shells), tolerance(), jobs_);
}

}  // namespace neurosis
