#include "mesh/nesting.hpp"

#include <mutex>
#include <tuple>

#include "neurosis/spatial_index.hpp"

namespace neurosis {
namespace {

/// Which side of the line from `a` to `b` a place is on, seen from above. A place on the line counts as moved a hair
/// along x and less along y, so of two triangles at an edge exactly one has it.
bool isLeftOf(const Point& a, const Point& b, const Vector& place) {
  const Vector toA = vectorOf(a) - place;
  const Vector toB = vectorOf(b) - place;
  if (const double turn = toA.x * toB.y - toA.y * toB.x; turn != 0) {
    return turn > 0;
  }
  return a[1] != b[1] ? a[1] > b[1] : b[0] > a[0];
}

/// Tells whether a place is inside a shell, by counting the triangles above it.
class ShellInterior {
 public:
  /// Each triangle that it looks at is taken off `testsLeft`. Below 0, it holds nothing.
  ShellInterior(const Model& model, const Shell& shell, double tolerance, std::atomic<std::int64_t>& testsLeft)
      : model_(model), shell_(shell), tolerance_(tolerance), testsLeft_(testsLeft) {
    for (const Index triangle : shell.triangles) {
      const auto first = static_cast<std::int32_t>(shadowPoints_.size());
      for (const std::int32_t point : model.triangles.corners[triangle]) {
        shadowPoints_.push_back({model.points[point][0], model.points[point][1], 0});
      }
      shadows_.push_back({first, first + 1, first + 2});
    }
    index_.emplace(ShapeSet{shadowPoints_, shadows_, Contact::Boxes, 0}, 1,
                   SearchLimits{.cellWidth = 2, .leafSize = 32});
  }

  /// Whether the corners and the centres of the other's triangles are inside, or touch the wall.
  bool holds(const Shell& other) const {
    for (std::size_t index = 0; index < other.triangles.size();) {
      const auto [a, b, c] = model_.triangles.corners[other.triangles[index]];
      const Shape shape = Shape::of(model_.points[a], model_.points[b], model_.points[c]);
      const Vector centre = 1.0 / 3 * (shape.corners[0] + shape.corners[1] + shape.corners[2]);
      if (testsLeft_ < 0 || !touches(centre) ||
          !std::ranges::all_of(shape.corners, [&](const Vector& at) { return touches(at); })) {
        return false;
      }
      // Under a large fan each place is costly, and fewer of them are tried.
      index += 1 + index_->shapesNear(centre).size() / 256;
    }
    return true;
  }

 private:
  bool touches(const Vector& place) const {
    bool isNear = isInside(place);
    for (unsigned corner = 0; corner < 8 && !isNear; ++corner) {
      const auto way = [&](unsigned bit) { return (corner & bit) != 0 ? tolerance_ : -tolerance_; };
      isNear = isInside(place + Vector{way(1), way(2), way(4)});
    }
    return isNear;
  }

  bool isInside(const Vector& place) const {
    bool isOdd = false;
    const std::span<const Index> shadows = index_->shapesNear(place);
    testsLeft_ -= std::ssize(shadows);
    for (const Index shadow : shadows) {
      const auto [first, second, third] = model_.triangles.corners[shell_.triangles[shadow]];
      const Point& a = model_.points[first];
      const Point& b = model_.points[second];
      const Point& c = model_.points[third];
      const bool facesUp = isLeftOf(a, b, place);
      if (isLeftOf(b, c, place) == facesUp && isLeftOf(c, a, place) == facesUp) {
        const double height = dot(vectorOf(a) - place, cross(between(a, b), between(a, c)));
        isOdd = isOdd != (facesUp ? height > 0 : height < 0);
      }
    }
    return isOdd;
  }

  const Model& model_;
  const Shell& shell_;
  double tolerance_;
  std::atomic<std::int64_t>& testsLeft_;
  /// The triangles as seen from above.
  std::vector<Point> shadowPoints_;
  std::vector<Corners> shadows_;
  std::optional<SpatialIndex> index_;
};

/// Pairs each shell with the smallest one that it lies in. The shells must be in falling order of size.
Pairs findContainers(const Model& model, std::span<const Shell> shells, double tolerance, unsigned jobs) {
  std::vector<Point> boxPoints;
  std::vector<Corners> boxes;
  for (const Shell& shell : shells) {
    Bounds box = Bounds::none();
    for (const Index triangle : shell.triangles) {
      std::ranges::for_each(model.triangles.corners[triangle],
                            [&](std::int32_t point) { box.add(model.points[point]); });
    }
    const auto first = static_cast<std::int32_t>(boxPoints.size());
    boxPoints.insert(boxPoints.end(), {box.min, box.max});
    boxes.push_back({first, first + 1, first + 1});
  }
  std::vector<std::unique_ptr<ShellInterior>> interiors(shells.size());
  std::vector<std::once_flag> isBuilt(shells.size());
  // These tests are far cheaper than those of a search, and a corner or centre takes dozens on any surface.
  const SearchLimits limits;
  std::atomic testsLeft =
      static_cast<std::int64_t>(4 * std::max(limits.leastTests, limits.testsPerShape * model.triangles.size()));
  const auto liesIn = [&](const Shape& inner, const Shape& outer) {
    const Vector below = outer.corners[0] - inner.corners[0];
    const Vector above = inner.corners[1] - outer.corners[1];
    if (std::max({below.x, below.y, below.z, above.x, above.y, above.z}) > tolerance) {
      return false;
    }
    std::unique_ptr<ShellInterior>& interior = interiors[outer.index];
    std::call_once(isBuilt[outer.index], [&] {
      interior = std::make_unique<ShellInterior>(model, shells[outer.index], tolerance, testsLeft);
    });
    return interior->holds(shells[inner.index]);
  };
  const Pairs pairs = SpatialIndex({boxPoints, boxes, Contact::Boxes, tolerance}, jobs).findPairs(liesIn);
  return testsLeft < 0 ? Pairs{.stoppedAt = 0} : pairs;
}

}  // namespace

InsideOut findInsideOut(const Model& model, std::vector<Shell> shells, double tolerance, unsigned jobs) {
  // The two faces of a double-sided shell have one size, but for rounding. The outward one holds the other.
  std::ranges::sort(shells, {}, [](const Shell& shell) {
    return std::tuple(shell.volume > 0 ? -shell.volume * (1 + 1e-9) : shell.volume, shell.triangles.front());
  });
  const Pairs containers = findContainers(model, shells, tolerance, jobs);
  if (containers.stoppedAt) {
    return {.stoppedAt = shells[*containers.stoppedAt].triangles.front()};
  }

  // What each shell encloses once the model is mended, and which of the inverted ones it is.
  struct Role {
    bool isSolid = false;
    InvertedPatch* inverted = nullptr;
  };
  std::vector<Role> roles(shells.size());
  InsideOut result;
  result.patches.reserve(shells.size());  // The roles point into it.
  auto next = containers.found.begin();
  for (Index index = 0; index < shells.size(); ++index) {
    const Role around = next != containers.found.end() && next->later == index ? roles[next++->earlier] : Role{};
    Shell& shell = shells[index];
    roles[index].isSolid = shell.volume < 0 ? !around.isSolid : !around.inverted;
    if (shell.isSound && shell.volume < 0 && !around.isSolid) {
      roles[index].inverted = &result.patches.emplace_back(InvertedPatch{std::move(shell.triangles), {}});
    } else if (shell.isSound && shell.volume > 0 && around.inverted) {
      std::vector<Index>& cavities = around.inverted->cavities;
      cavities.insert(cavities.end(), shell.triangles.begin(), shell.triangles.end());
    }
  }
  std::ranges::sort(result.patches, {}, [](const InvertedPatch& patch) { return patch.triangles.front(); });
  return result;
}

}  // namespace neurosis
