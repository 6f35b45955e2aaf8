// Cuts a crowded cell in two. Shapes that only touch are no pair, so a plane through the hub of a fan parts its halves.
#include <utility>

#include "mesh/scramble.hpp"
#include "space/cell.hpp"

namespace neurosis {
namespace {

/// A shape in front is in contact with none behind. One within the cut is in contact only with those on both sides.
enum class Half : std::uint8_t { Within, Behind, InFront, Both };

Half halfOf(bool reachesBehind, bool reachesInFront) {
  return static_cast<Half>(static_cast<int>(reachesBehind) | static_cast<int>(reachesInFront) << 1);
}

struct Cut {
  Vector place;
  /// The normal of a plane through the place. Without one, triangles go by whether they face the place, which parts
  /// those that are close but not in one plane: the pages of a book.
  std::optional<Vector> normal;
};

/// How far to grow a shape towards a plane, in tolerances, so that shapes in contact overlap.
double marginTowards(const Vector& normal, const Shape& shape, Contact contact) {
  switch (contact) {
    case Contact::Crossing:
      return -0.45;
    case Contact::Overlap:
      // A plane that is nearly a triangle's own could pass between it and one just above it.
      return std::abs(dot(normal, shape.normal)) > 0.45 ? 1.05 : -0.2;
    case Contact::NearPoint: {
      // The point takes all of the margin, so that segments with a common end can be parted.
      const Vector run = shape.corners[1] - shape.corners[0];
      return dot(run, run) == 0 ? 1.25 : -0.2;
    }
    default:
      return 0.55;
  }
}

Half halfOf(const Shape& shape, const Cut& cut, const ShapeSet& shapes) {
  if (!cut.normal) {
    // The plane of a triangle in contact passes within the tolerance of each corner, and strays in proportion.
    const auto [a, b, c] = weightsAt(shape, cut.place);
    const double doubt = shapes.tolerance * (std::abs(a) + std::abs(b) + std::abs(c)) * 1.05 / sameFacingCosine;
    const double height = dot(cut.place - shape.corners[0], shape.normal);
    return halfOf(height <= doubt, height >= -doubt);
  }
  const double first = dot(shape.corners[0] - cut.place, *cut.normal);
  const double second = dot(shape.corners[1] - cut.place, *cut.normal);
  const double third = dot(shape.corners[2] - cut.place, *cut.normal);
  const double margin = shapes.tolerance * marginTowards(*cut.normal, shape, shapes.contact);
  return halfOf(std::min(first, std::min(second, third)) <= margin,
                std::max(first, std::max(second, third)) >= -margin);
}

/// How many members are in each half, with the largest group apart from the rest since it has no pairs of its own.
class Census {
 public:
  void add(Half half, bool isOfLargestGroup, double weight = 1) {
    counts_[static_cast<std::size_t>(half)][static_cast<std::size_t>(isOfLargestGroup)] += weight;
  }

  double pairs() const {
    const auto& [within, behind, inFront, both] = counts_;
    const auto pairsWithBoth = [&](const Count& half) {
      const double rest = half[0] + counts_[3][0];
      return rest * (rest / 2 + half[1] + counts_[3][1]);
    };
    return pairsWithBoth(behind) + pairsWithBoth(inFront) + (within[0] + within[1]) * (both[0] + both[1]);
  }

 private:
  using Count = std::array<double, 2>;
  std::array<Count, 4> counts_{};
};

/// Boyer and Moore's vote: the group of over half the members, if there is one.
std::int32_t largestGroupOf(const Cell& cell) {
  std::int32_t leader = 0;
  std::size_t lead = 0;
  for (const Cell::Member& member : cell.members) {
    leader = lead == 0 ? member.group : leader;
    lead = member.group == leader ? lead + 1 : lead - 1;
  }
  return leader;
}

class Cutter {
 public:
  Cutter(const Cell& cell, const ShapeSet& shapes) : cell_(cell), shapes_(shapes), largestGroup_(largestGroupOf(cell)) {
    Census whole;
    for (const auto& [shape, group] : cell.members) {
      strata_[static_cast<std::size_t>(group == largestGroup_)].push_back(shape);
      whole.add(Half::Behind, group == largestGroup_);
    }
    pairs_ = whole.pairs();
  }

  /// A hub with one other shape at it has few pairs, however many members.
  bool hasManyPairs() const { return pairs_ > 4 * static_cast<double>(cell_.members.size()); }

  std::optional<std::array<Cell, 3>> tryCuts(std::size_t samples, std::size_t guides) {
    drawSample(samples);
    best_.reset();
    fewestPairs_ = worthwhile * pairs_;
    considerAxes();
    for (std::size_t guide = 0; guide < guides && fewestPairs_ > good * pairs_ && shapes_.contact != Contact::Boxes;
         ++guide) {
      const Shape shape = drawShape();
      considerCutsAlong(shape, drawShape());
    }
    return best_ ? apply(*best_) : std::nullopt;
  }

 private:
  /// Shares of the pairs that a cut leaves. An even cut that copies nothing leaves half.
  static constexpr double good = 0.64;
  static constexpr double worthwhile = 0.92;

  Shape drawShape() { return shapes_[cell_.members[drawnBelow(cell_.members.size(), draws_++)].shape]; }

  /// Each stratum has its own sample, so that a small group beside a huge one is seen.
  void drawSample(std::size_t size) {
    for (std::size_t stratum = 0; stratum < strata_.size(); ++stratum) {
      const std::vector<Index>& from = strata_[stratum];
      samples_[stratum].clear();
      for (std::size_t draw = 0; draw < std::min(size, from.size()); ++draw) {
        samples_[stratum].push_back(shapes_[from[from.size() <= size ? draw : drawnBelow(from.size(), draws_++)]]);
      }
    }
  }

  void consider(const Cut& cut) {
    Census census;
    for (std::size_t stratum = 0; stratum < strata_.size(); ++stratum) {
      const double weight =
          static_cast<double>(strata_[stratum].size()) / static_cast<double>(samples_[stratum].size());
      for (const Shape& shape : samples_[stratum]) {
        census.add(halfOf(shape, cut, shapes_), stratum == 1, weight);
      }
    }
    if (census.pairs() < fewestPairs_) {
      fewestPairs_ = census.pairs();
      best_ = cut;
    }
  }

  void considerPlane(const Vector& place, const Vector& normal) {
    if (dot(normal, normal) > 0) {
      consider({place, normalized(normal)});
    }
  }

  /// At the median of the smaller groups, and half way across all, which finds the gap between two piles.
  void considerAxes() {
    std::vector<double> positions;
    for (const Vector& axis : {Vector{1, 0, 0}, Vector{0, 1, 0}, Vector{0, 0, 1}}) {
      positions.clear();
      const auto addPositions = [&](const std::vector<Shape>& sample) {
        for (const Shape& shape : sample) {
          positions.push_back(dot(shape.corners[0] + shape.corners[1], axis) / 2);
        }
      };
      addPositions(samples_[0]);
      const auto median = positions.begin() + std::ssize(positions) / 2;
      std::ranges::nth_element(positions, median);
      considerPlane(*median * axis, axis);
      addPositions(samples_[1]);
      const auto [low, high] = std::ranges::minmax(positions);
      considerPlane((low + high) / 2 * axis, axis);
    }
  }

  void considerCutsAlong(const Shape& guide, const Shape& other) {
    const auto& [a, b, c] = guide.corners;
    // A segment has no plane of its own, and borrows one.
    const bool isTriangle = dot(guide.normal, guide.normal) > 0;
    const Vector normal = isTriangle ? guide.normal : cross(b - a, other.corners[0] + other.corners[1] - 2 * a);
    considerPlane(a, normal);
    considerPlane(a, cross(normal, b - a));
    if (isTriangle) {
      considerPlane(b, cross(normal, c - b));
      considerPlane(c, cross(normal, a - c));
    }
    if (shapes_.contact == Contact::Overlap) {
      const Vector centre = 1.0 / 3 * (a + b + c);
      consider({centre, std::nullopt});
      // No face of a cone faces a place on the cone, but many face one beside it.
      consider({centre + lengthOf(centre - other.corners[0]) / 4 * normal, std::nullopt});
    }
  }

  std::optional<std::array<Cell, 3>> apply(const Cut& cut) const {
    std::array<Cell, 3> parts;
    auto& [behind, inFront, within] = parts;
    Census census;
    const std::vector<Cell::Member>& members = cell_.members;
    for (std::size_t index = 0; index < members.size(); ++index) {
      prefetchPoints(shapes_.points,
                     shapes_.corners[members[std::min(index + prefetchDistance, members.size() - 1)].shape]);
      const Cell::Member& member = members[index];
      const Half half = halfOf(shapes_[member.shape], cut, shapes_);
      census.add(half, member.group == largestGroup_);
      if (half == Half::Behind || half == Half::Both) {
        behind.members.push_back(member);
      }
      if (half == Half::InFront || half == Half::Both) {
        inFront.members.push_back(member);
      }
      if (half == Half::Within || half == Half::Both) {
        within.members.push_back({member.shape, static_cast<std::int32_t>(half)});
      }
    }
    if (census.pairs() > worthwhile * pairs_) {
      return std::nullopt;
    }
    std::size_t kept = 0;
    for (Cell& part : parts) {
      if (!part.hasSeveralGroups()) {
        part = {};
      }
      kept += part.members.size();
    }
    for (Cell& part : parts) {
      part.testsPerMember = cell_.testsPerMember * static_cast<double>(members.size()) /
                            static_cast<double>(std::max<std::size_t>(kept, 1));
    }
    return parts;
  }

  const Cell& cell_;
  const ShapeSet& shapes_;
  std::int32_t largestGroup_;
  double pairs_ = 0;
  /// The shapes outside the largest group, and those in it.
  std::array<std::vector<Index>, 2> strata_;
  std::array<std::vector<Shape>, 2> samples_;
  std::uint64_t draws_ = 0;
  std::optional<Cut> best_;
  double fewestPairs_ = 0;
};

}  // namespace

std::optional<std::array<Cell, 3>> cutCell(const Cell& cell, const ShapeSet& shapes) {
  Cutter cutter(cell, shapes);
  if (!cutter.hasManyPairs()) {
    return std::nullopt;
  }
  const std::size_t size = cell.members.size();
  std::optional<std::array<Cell, 3>> parts = cutter.tryCuts(std::clamp<std::size_t>(size / 32, 16, 128), 6);
  // The larger the cell, the more a missed cut would cost.
  return parts || size < 256
             ? parts
             : cutter.tryCuts(std::min<std::size_t>(size / 8, 512), std::min<std::size_t>(size / 32, 128));
}

}  // namespace neurosis
