// Takes the cells of the grid, cuts those that are crowded, and tests the pairs that are left.
#include <atomic>
#include <mutex>
#include <utility>

#include "space/box_filter.hpp"
#include "space/cell.hpp"

namespace neurosis {
namespace {

/// What the threads of a search have found. The outcome does not depend on the order of the calls.
class PairLog {
 public:
  explicit PairLog(std::size_t shapes) : shapes_(shapes) {}

  void add(Index later, Index earlier) {
    std::call_once(allocated_, [&] { partners_ = std::vector<std::atomic<Index>>(shapes_); });
    std::atomic<Index>& partner = partners_[later];
    for (Index held = partner; held <= earlier && !partner.compare_exchange_weak(held, earlier + 1);) {
    }
  }

  void stopAt(Index shape) {
    const std::scoped_lock lock(stopLock_);
    stoppedAt_ = std::min(stoppedAt_.value_or(shape), shape);
  }

  Pairs finish() const {
    Pairs pairs{{}, stoppedAt_};
    for (Index later = 0; later < partners_.size(); ++later) {
      if (const Index partner = partners_[later]; partner != 0) {
        pairs.found.push_back({later, partner - 1});
      }
    }
    return pairs;
  }

 private:
  std::size_t shapes_;
  std::once_flag allocated_;
  /// Each shape's last earlier partner plus one, or 0. Most searches find nothing, and leave it empty.
  std::vector<std::atomic<Index>> partners_;
  std::mutex stopLock_;
  std::optional<Index> stoppedAt_;
};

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
      testsPerMember = static_cast<double>(boxes_.pairs()) / static_cast<double>(cell.members.size());
    }
    if (testsPerMember > crowded && cell.testsPerMember > crowded) {
      if (auto cut = cutCell(cell, shapes_)) {
        std::copy_if(std::move_iterator(cut->begin()), std::move_iterator(cut->end()), std::back_inserter(parts),
                     [](const Cell& part) { return !part.members.empty(); });
        return;
      }
    }
    if (testsPerMember <= cell.testsPerMember) {
      testOverlappingBoxes(cell);
    } else {
      testAll(cell);
    }
  }

  void compareBoxes(const Cell& cell) {
    // In two loops, so that the processor waits for many loads at once.
    corners_.resize(cell.members.size());
    std::ranges::transform(cell.members, corners_.begin(),
                           [&](const Cell::Member& member) { return shapes_.corners[member.shape]; });
    leaf_.resize(corners_.size());
    for (std::size_t index = 0; index < corners_.size(); ++index) {
      prefetchPoints(shapes_.points, corners_[std::min(index + prefetchDistance, corners_.size() - 1)]);
      const auto [a, b, c] = corners_[index];
      leaf_[index] = Shape::of(shapes_.points[a], shapes_.points[b], shapes_.points[c], cell.members[index].shape);
    }
    boxes_.compare(leaf_, boxMarginOf(shapes_));
  }

  bool logIfPair(const Shape& later, const Shape& earlier) {
    // A cut may have given the members other groups than those of the set.
    const bool isPair = test_(later, earlier) &&
                        (shapes_.groups.empty() || shapes_.groups[later.index] != shapes_.groups[earlier.index]);
    if (isPair) {
      log_.add(later.index, earlier.index);
    }
    return isPair;
  }

  void testOverlappingBoxes(const Cell& cell) {
    for (std::size_t later = 1; later < leaf_.size(); ++later) {
      boxes_.findLast(later, [&](std::size_t earlier) {
        return cell.members[earlier].group != cell.members[later].group && logIfPair(leaf_[later], leaf_[earlier]);
      });
    }
  }

  /// For a pile that no cut parts. There a member's first few tests mostly find a pair.
  void testAll(const Cell& cell) {
    const std::vector<Cell::Member>& members = cell.members;
    // Where each member's run of one group starts, so that the run is skipped in one step.
    std::vector<std::size_t> runStart(members.size());
    // A head start for a costly beginning, after which a hopeless pile is given up early.
    double allowed = std::min(cell.testsPerMember * static_cast<double>(members.size()),
                              static_cast<double>(limits_.leastTests) / 8);
    for (std::size_t later = 1; later < members.size(); ++later) {
      runStart[later] = members[later].group == members[later - 1].group ? runStart[later - 1] : later;
      allowed += cell.testsPerMember;
      const Shape shape = shapes_[members[later].shape];
      for (std::size_t earlier = later; earlier-- > 0;) {
        if (members[earlier].group == members[later].group) {
          earlier = runStart[earlier];
        } else if (--allowed < 0) {
          log_.stopAt(shape.index);
          return;
        } else if (logIfPair(shape, shapes_[members[earlier].shape])) {
          break;
        }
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
  Column<Shape> leaf_;
  BoxFilter boxes_;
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
