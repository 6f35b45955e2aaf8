// Takes the cells of the grid, cuts those that are crowded, and tests the pairs that are left.
#include <utility>

#include "space/box_filter.hpp"
#include "space/cell.hpp"
#include "space/coplanar_filter.hpp"
#include "space/pair_log.hpp"
#include "space/plane_filter.hpp"

namespace neurosis {
namespace {

/// One thread's part of a search.
class CellSearch {
 public:
  CellSearch(const ShapeSet& shapes, const SearchLimits& limits, const PairTest& test, PairLog& log)
      : shapes_(shapes), limits_(limits), test_(test), log_(log) {}

  /// Leaves the parts of a large cell to be handed out again, if `mayShare`.
  void search(const Cell& cell, bool mayShare) {
    step(cell, mayShare && cell.members.size() > limits_.taskSize ? shared : pending_);
    while (!pending_.empty()) {
      const Cell part = std::move(pending_.back());
      pending_.pop_back();
      step(part, pending_);
    }
  }

  void search(std::span<const Index> shapes, double testsPerShape) {
    whole_.testsPerMember = testsPerShape;
    whole_.members.resize(shapes.size());
    std::ranges::transform(shapes, whole_.members.begin(), [&](Index shape) {
      return Cell::Member{shape, shapes_.groups.empty() ? static_cast<std::int32_t>(shape) : shapes_.groups[shape]};
    });
    if (shapes_.contact == Contact::Overlap && !shapes_.groups.empty() && whole_.hasSeveralGroups()) {
      coplanar_.apply(shapes_, whole_.members);
    }
    if (whole_.hasSeveralGroups()) {
      search(whole_, true);
    }
  }

  std::vector<Cell> shared;

 private:
  /// With more overlapping boxes for each member than this, a cut is cheaper than the tests.
  static constexpr double crowded = 24;

  void step(const Cell& cell, std::vector<Cell>& parts) {
    const bool isLeaf = cell.members.size() <= limits_.leafSize;
    double testsPerMember = std::numeric_limits<double>::infinity();
    if (isLeaf) {
      compareBoxes(cell);
      testsPerMember = candidates_.estimateCount() / static_cast<double>(cell.members.size());
    }
    if (testsPerMember > crowded && cell.testsPerMember > crowded) {
      if (auto cut = cutCell(cell, shapes_)) {
        std::copy_if(std::move_iterator(cut->begin()), std::move_iterator(cut->end()), std::back_inserter(parts),
                     [](const Cell& part) { return !part.members.empty(); });
        return;
      }
    }
    if (testsPerMember <= cell.testsPerMember) {
      testCandidates(cell);
    } else {
      testAll(cell);
    }
  }

  void compareBoxes(const Cell& cell) {
    // In two loops, so that the processor waits for many loads at once.
    corners_.resize(cell.members.size());
    std::ranges::transform(cell.members, corners_.begin(),
                           [&](const Cell::Member& member) { return shapes_.corners[member.shape]; });
    for (const Corners& corners : corners_) {
      prefetchPoints(shapes_.points, corners);
    }
    leaf_.resize(corners_.size());
    std::ranges::transform(corners_, leaf_.begin(), [points = shapes_.points.data()](const Corners& corners) {
      return LaneTriangle::of(points, corners);
    });
    boxes_.compare(leaf_, cell.members, nearestFloat(boxMarginOf(shapes_)), candidates_);
  }

  bool logIfPair(const Shape& later, Index earlier) {
    // A cut may have given the members other groups than those of the set.
    const bool isPair = (shapes_.groups.empty() || shapes_.groups[later.index] != shapes_.groups[earlier]) &&
                        test_(later, shapes_[earlier]);
    if (isPair) {
      log_.add(later.index, earlier);
    }
    return isPair;
  }

  /// Tests each member with its candidates, last first. Once it has a partner, only with those that have none.
  void testCandidates(const Cell& cell) {
    if (shapes_.contact == Contact::NearPoint) {
      candidates_.removeIf([corners = corners_.data()](Index later, Index earlier) {
        const auto meet = [&](std::size_t own, std::size_t other) {
          return static_cast<int>(corners[later][own] == corners[earlier][other]);
        };
        return (meet(0, 0) | meet(0, 1) | meet(1, 0)) != 0;
      });
    }
    planes_.apply(leaf_, shapes_.contact, shapes_.tolerance, candidates_);
    isPaired_.assign(leaf_.size() / 64 + 1, 0);
    for (auto [bits, later, first] : candidates_.rows()) {
      const Shape shape = shapes_[cell.members[later].shape];
      while (true) {
        const bool hasPartner = (isPaired_[later / 64] >> later % 64 & 1) != 0;
        bits &= hasPartner ? ~isPaired_[first / 64] : bits;
        if (bits == 0) {
          break;
        }
        const auto bit = static_cast<std::size_t>(std::bit_width(bits)) - 1;
        bits ^= std::uint64_t{1} << bit;
        const Cell::Member& earlier = cell.members[first + bit];
        if (earlier.group != cell.members[later].group && logIfPair(shape, earlier.shape)) {
          isPaired_[first / 64] |= std::uint64_t{1} << bit;
          isPaired_[later / 64] |= std::uint64_t{1} << later % 64;
        }
      }
    }
  }

  /// For a pile that no cut parts. There a member's first few tests mostly find a pair.
  void testAll(const Cell& cell) {
    const std::vector<Cell::Member>& members = cell.members;
    // Where each member's run of one group starts, so that the run is skipped in one step.
    std::vector<std::size_t> runStart(members.size());
    // The members so far that are in no pair, in rising order.
    std::vector<std::size_t> unpaired{0};
    // A head start for a costly beginning, after which a hopeless pile is given up early.
    double allowed = std::min(cell.testsPerMember * static_cast<double>(members.size()),
                              static_cast<double>(limits_.leastTests) / 8);
    for (std::size_t later = 1; later < members.size(); ++later) {
      const auto isOfItsGroup = [&](std::size_t other) { return members[other].group == members[later].group; };
      runStart[later] = isOfItsGroup(later - 1) ? runStart[later - 1] : later;
      allowed += cell.testsPerMember;
      const Shape shape = shapes_[members[later].shape];
      std::optional<std::size_t> partner;
      for (std::size_t earlier = later; !partner && earlier-- > 0; --allowed) {
        if (isOfItsGroup(earlier)) {
          earlier = runStart[earlier];
        } else if (logIfPair(shape, members[earlier].shape)) {
          partner = earlier;
        }
      }
      if (partner) {
        allowed -= static_cast<double>(unpaired.size());
        std::erase_if(unpaired, [&](std::size_t other) {
          return other == *partner ||
                 (other < *partner && !isOfItsGroup(other) && logIfPair(shape, members[other].shape));
        });
      } else {
        unpaired.push_back(later);
      }
      if (allowed < 0 && later + 1 < members.size()) {
        log_.stopAt(members[later + 1].shape);
        return;
      }
    }
  }

  const ShapeSet& shapes_;
  const SearchLimits& limits_;
  const PairTest& test_;
  PairLog& log_;
  Cell whole_;
  std::vector<Cell> pending_;
  Column<Corners> corners_;
  Column<LaneTriangle> leaf_;
  /// A bit for each member of the leaf that is in a pair.
  std::vector<std::uint64_t> isPaired_;
  CoplanarFilter coplanar_;
  BoxFilter boxes_;
  PlaneFilter planes_;
  Candidates candidates_;
};

}  // namespace

Pairs SpatialIndex::findPairs(const PairTest& test) const {
  const std::size_t count = shapes_.corners.size();
  const auto testsPerShape = static_cast<double>(std::max(limits_.testsPerShape, limits_.leastTests / (count + 1)));
  PairLog log(count);
  std::vector<CellSearch> searches(jobs_, CellSearch(shapes_, limits_, test, log));

  const std::size_t tasks = std::min(cellCount(), std::size_t{64} * jobs_);
  parallelFor(jobs_, tasks, [&](std::size_t task, unsigned worker) {
    for (std::size_t cell = cellCount() * task / tasks; cell < cellCount() * (task + 1) / tasks; ++cell) {
      searches[worker].search(shapesIn(cell), testsPerShape);
    }
  });
  // All the parts of a round are in memory at once, so there are only as many rounds as it takes to feed the threads.
  for (unsigned round = std::bit_width(jobs_) + 2; round-- > 0;) {
    std::vector<Cell> cells;
    for (CellSearch& search : searches) {
      std::ranges::move(search.shared, std::back_inserter(cells));
      search.shared.clear();
    }
    parallelFor(jobs_, cells.size(), [&](std::size_t cell, unsigned worker) {
      searches[worker].search(std::exchange(cells[cell], {}), round > 0);
    });
  }
  return log.finish();
}

}  // namespace neurosis
