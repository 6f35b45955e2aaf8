// Cuts a crowded cell in two, with the divider that does best on a sample of its shapes.
#include <utility>

#include "mesh/scramble.hpp"
#include "space/cell.hpp"
#include "space/divider.hpp"

namespace neurosis {
namespace {

/// How many members are in each half, with the largest group apart from the rest since it has no pairs of its own.
class Census {
 public:
  void add(Half half, bool isOfLargestGroup, double weight = 1) {
    counts_[static_cast<std::size_t>(half)][static_cast<std::size_t>(isOfLargestGroup)] += weight;
  }

  double pairs() const {
    const auto& [within, behind, inFront, both] = counts_;
    const auto pairsOf = [](double rest, double largest) { return rest * (rest / 2 + largest); };
    const auto pairsWithBoth = [&](const Count& half) {
      return pairsOf(half[0] + counts_[3][0], half[1] + counts_[3][1]);
    };
    // Counted as that part will count them itself, or the same cut could seem worthwhile for ever.
    const auto [fewer, more] = std::minmax({within[0] + within[1], both[0] + both[1]});
    return (needsPart(Half::Behind) ? pairsWithBoth(behind) : 0) +
           (needsPart(Half::InFront) ? pairsWithBoth(inFront) : 0) + pairsOf(fewer, more);
  }

  /// By what factor the members that are copied to both sides add to all.
  double growth() const {
    const auto [within, behind, inFront, both] = counts_;
    const double copied = needsPart(Half::Behind) && needsPart(Half::InFront) ? both[0] + both[1] : 0;
    return 1 + copied / (within[0] + within[1] + behind[0] + behind[1] + inFront[0] + inFront[1] + both[0] + both[1]);
  }

  /// The members on both sides need to be in only one part, if a side has no others.
  bool needsPart(Half side) const {
    const auto has = [&](Half half) { return counts_[static_cast<std::size_t>(half)] != Count{}; };
    return has(side) || (side == Half::InFront && !has(Half::Behind));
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

/// More tests for each member than a search of the cell can need.
double mostTestsPerMember(const Cell& cell) {
  const auto all = static_cast<double>(cell.members.size());
  const auto largest =
      static_cast<double>(std::ranges::count(cell.members, largestGroupOf(cell), &Cell::Member::group));
  return 4 * (all - largest) * (all + largest) / 2 / std::max(all, 1.0) + 32;
}

/// The parts get the same for each member, but what one cannot use goes to the others. The part within a cut is often
/// large and has hardly a pair: in a bush of leaves, all the edges that cross a plane through one other edge.
void shareTests(double tests, std::array<Cell, 3>& parts) {
  std::size_t members = 0;
  std::array<Cell*, 3> byNeed{};
  for (std::size_t part = 0; part < parts.size(); ++part) {
    parts[part].testsPerMember = mostTestsPerMember(parts[part]);
    members += parts[part].members.size();
    byNeed[part] = &parts[part];
  }
  std::ranges::sort(byNeed, {}, &Cell::testsPerMember);
  for (Cell* part : byNeed) {
    part->testsPerMember =
        std::min(part->testsPerMember, tests / static_cast<double>(std::max<std::size_t>(members, 1)));
    tests -= part->testsPerMember * static_cast<double>(part->members.size());
    members -= part->members.size();
  }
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
    bestScore_ = std::numeric_limits<double>::infinity();
    considerAxes();
    for (std::size_t guide = 0; guide < guides && bestScore_ > good && shapes_.contact != Contact::Boxes; ++guide) {
      const Shape shape = drawShape();
      considerCutsAlong(shape, drawShape());
    }
    if (shapes_.contact == Contact::NearPoint && bestScore_ > good) {
      consider(ByBox{boxAroundPoints()});
    }
    return best_ ? std::visit([&](const auto& divider) { return apply(divider); }, *best_) : std::nullopt;
  }

 private:
  /// Shares of the pairs that a cut leaves. An even cut that copies nothing leaves half.
  static constexpr double good = 0.64;
  static constexpr double worthwhile = 0.92;

  /// What a cut costs for each member, in tests.
  static constexpr double cost = 2;

  Bounds boxAroundPoints() const {
    Bounds box = Bounds::none();
    for (const Cell::Member& member : cell_.members) {
      const Corners& corners = shapes_.corners[member.shape];
      if (shapes_.points[corners[0]] == shapes_.points[corners[1]]) {
        box.add(shapes_.points[corners[0]]);
      }
    }
    return box;
  }

  /// Seldom a point, since a point suggests no plane.
  Shape drawShape() {
    for (int tries = 1;; ++tries) {
      const Shape shape = shapes_[cell_.members[drawnBelow(cell_.members.size(), draws_++)].shape];
      if (!shape.isPoint() || tries == 8) {
        return shape;
      }
    }
  }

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

  template <typename Divide>
  void consider(const Divide& divide) {
    Census census;
    for (std::size_t stratum = 0; stratum < strata_.size(); ++stratum) {
      const double weight =
          static_cast<double>(strata_[stratum].size()) / static_cast<double>(samples_[stratum].size());
      for (const Shape& shape : samples_[stratum]) {
        census.add(divide(shape, shapes_), stratum == 1, weight);
      }
    }
    // A cut that halves the points and copies every segment also leaves half the pairs, but soon uses up the budget.
    const double score = census.pairs() / pairs_ * census.growth();
    if (census.pairs() < worthwhile * pairs_ && score < bestScore_) {
      bestScore_ = score;
      best_ = divide;
    }
  }

  void considerPlane(const Vector& place, const Vector& normal) {
    if (dot(normal, normal) > 0) {
      consider(ByPlane{place, normalized(normal)});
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

  /// A segment has no plane of its own, and borrows some from another.
  void considerCutsAlongSegment(const Shape& guide, const Shape& other) {
    const Vector& start = guide.corners[0];
    const Vector run = guide.corners[1] - start;
    // Through an end of the other, which may be the second hub of a book, and parallel to it.
    considerPlane(start, cross(run, other.corners[0] - start));
    considerPlane(start, cross(run, other.corners[1] - start));
    considerPlane(start, cross(run, other.corners[1] - other.corners[0]));
    // Between the two, where they lie side by side.
    considerPlane(start, cross(run, cross(run, other.corners[0] + other.corners[1] - 2 * start)));
  }

  void considerCutsAlong(const Shape& guide, const Shape& other) {
    const auto& [a, b, c] = guide.corners;
    const Vector& normal = guide.normal;
    if (dot(normal, normal) == 0) {
      considerCutsAlongSegment(guide, other);
      return;
    }
    considerPlane(a, normal);
    considerPlane(a, cross(normal, b - a));
    considerPlane(b, cross(normal, c - b));
    considerPlane(c, cross(normal, a - c));
    if (shapes_.contact == Contact::Overlap) {
      const Vector centre = 1.0 / 3 * (a + b + c);
      consider(ByFacing{centre});
      // No face of a cone faces a place on the cone, but many face one beside it.
      consider(ByFacing{centre + lengthOf(centre - other.corners[0]) / 4 * normal});
      consider(ByNormal{normalized(normal - other.normal)});
    }
  }

  template <typename Divide>
  std::optional<std::array<Cell, 3>> apply(const Divide& divide) const {
    std::array<Cell, 3> parts;
    auto& [behind, inFront, within] = parts;
    Census census;
    const std::vector<Cell::Member>& members = cell_.members;
    for (std::size_t index = 0; index < members.size(); ++index) {
      prefetchPoints(shapes_.points,
                     shapes_.corners[members[std::min(index + prefetchDistance, members.size() - 1)].shape]);
      const Cell::Member& member = members[index];
      const Half half = divide(shapes_[member.shape], shapes_);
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
    for (const Half side : {Half::Behind, Half::InFront}) {
      if (!census.needsPart(side)) {
        (side == Half::Behind ? behind : inFront) = {};
      }
    }
    for (Cell& part : parts) {
      if (!part.hasSeveralGroups()) {
        part = {};
      }
    }
    shareTests((cell_.testsPerMember - cost) * static_cast<double>(members.size()), parts);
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
  std::optional<Divider> best_;
  double bestScore_ = 0;
};

}  // namespace

std::optional<std::array<Cell, 3>> cutCell(const Cell& cell, const ShapeSet& shapes) {
  Cutter cutter(cell, shapes);
  if (!cutter.hasManyPairs()) {
    return std::nullopt;
  }
  const std::size_t size = cell.members.size();
  std::optional<std::array<Cell, 3>> parts =
      cutter.tryCuts(std::clamp<std::size_t>(size / 32, 16, 128), size < 1024 ? 6 : 16);
  // The larger the cell, the more a missed cut would cost.
  return parts || size < 256
             ? parts
             : cutter.tryCuts(std::min<std::size_t>(size / 8, 512), std::min<std::size_t>(size / 32, 128));
}

}  // namespace neurosis
