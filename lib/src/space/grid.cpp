// The first level of the spatial index.
#include <atomic>
#include <numeric>
#include <utility>

#include "mesh/scramble.hpp"
#include "neurosis/spatial_index.hpp"
#include "pages.hpp"
#include "space/cell.hpp"
#include "space/lanes.hpp"

namespace neurosis {
namespace {

/// A grid is made coarser until the shapes that reach over eight cells have no more entries than this for each shape
/// of the set.
constexpr std::size_t mostLargeEntriesPerShape = 3;

}  // namespace

/// Tells which cell a place is in. Every step keeps the order, so in spite of rounding, boxes that overlap share a
/// cell.
class SpatialIndex::Locator {
 public:
  explicit Locator(const std::array<Axis, 3>& axes) : row_(axes[0].cells), layer_(row_ * axes[1].cells) {
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      start_[axis] = nearestFloat(axes[axis].start);
      cellsPerUnit_[axis] = nearestFloat(axes[axis].cellsPerUnit);
      last_[axis] = static_cast<float>(axes[axis].cells - 1);
    }
  }

  IntegerLanes stepsTo(Lanes place) const { return stepAt((place - start_) * cellsPerUnit_, last_); }
  Index cellAt(Index x, Index y, Index z) const { return z * layer_ + y * row_ + x; }
  Index cellAt(IntegerLanes steps) const { return cellAt(steps[0], steps[1], steps[2]); }

 private:
  Index row_;
  Index layer_;
  Lanes start_{};
  Lanes cellsPerUnit_{};
  Lanes last_{};
};

/// The entries of a run of shapes, on their way into the grid.
struct SpatialIndex::Slice {
  Index begin;
  Index end;
  /// For each entry its cell, times two, plus one if it is the last of its shape. Shapes that are left out go to a cell
  /// beyond the grid.
  Column<Index> entries{};
  /// First how many entries it has for each cell, then where the next of them goes.
  std::vector<Index> places{};
};

SpatialIndex::SpatialIndex(const ShapeSet& shapes, unsigned jobs, const SearchLimits& limits)
    : shapes_(shapes),
      jobs_(static_cast<unsigned>(
          std::clamp<std::size_t>(shapes.corners.size() / limits.taskSize, 1, std::max(jobs, 1U)))),
      limits_(limits) {
  if (shapes.corners.size() <= limits.leafSize) {
    fillOneCell();
    return;
  }
  chooseCells();
  while (!fillCells()) {
    std::ranges::for_each(axes_, &Axis::coarsen);
  }
}

std::span<const Index> SpatialIndex::shapesNear(const Vector& place) const {
  const Locator locator(axes_);
  const Point rounded{nearestFloat(place.x), nearestFloat(place.y), nearestFloat(place.z)};
  return shapesIn(locator.cellAt(locator.stepsTo(lanesOf(rounded))));
}

void SpatialIndex::Axis::coarsen() {
  const Index fewer = std::max<Index>(cells * 2 / 3, 1);
  cellsPerUnit *= static_cast<double>(fewer) / cells;
  cells = fewer;
}

/// Goes by a sample. A poor choice costs only time, since a search cuts the cells that are too full.
void SpatialIndex::chooseCells() {
  const std::size_t count = shapes_.corners.size();
  const std::size_t samples = std::clamp<std::size_t>(count / 32, 1, 2048);
  Bounds bounds = Bounds::none();
  std::array<double, 3> sides{};
  for (std::size_t draw = 0; draw < samples; ++draw) {
    Bounds box = Bounds::none();
    for (const std::int32_t point : shapes_.corners[drawnBelow(count, draw)]) {
      box.add(shapes_.points[point]);
    }
    bounds.add(box.min);
    bounds.add(box.max);
    for (std::size_t axis = 0; axis < sides.size(); ++axis) {
      sides[axis] += (double{box.max[axis]} - box.min[axis] + shapes_.tolerance) / static_cast<double>(samples);
    }
  }
  for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
    const double range = double{bounds.max[axis]} - bounds.min[axis];
    if (range > 0) {
      const auto cells = static_cast<Index>(std::clamp(range / (limits_.cellWidth * sides[axis]), 1.0, 0x1p16));
      axes_[axis] = {bounds.min[axis], cells / range, cells};
    }
  }
  while (cellCount() > count / 8 + 1) {
    std::ranges::max_element(axes_, {}, &Axis::cells)->coarsen();
  }
}

/// Stops once the room for the entries of large shapes, which all slices share, is used up.
void SpatialIndex::locate(Slice& slice, std::atomic<std::int64_t>& room) const {
  // Copies, since the compiler must assume that the stores could change the members.
  const ShapeSet shapes = shapes_;
  const Locator locator(axes_);
  const float margin = nearestFloat(std::max(boxMarginOf(shapes), 0.0));
  const auto beyond = static_cast<Index>(cellCount());
  const Index end = slice.end;
  Column<Index> entries;
  entries.reserve(std::size_t{end - slice.begin} * 3 / 2);
  preparePages(std::as_writable_bytes(std::span(entries.data(), end - slice.begin)));
  std::vector<Index> counts(beyond + 1);
  const auto add = [&](Index cell, bool isLast) {
    entries.push_back(2 * cell + static_cast<Index>(isLast));
    ++counts[cell];
  };
  for (Index shape = slice.begin; shape < end; ++shape) {
    prefetchPoints(shapes.points, shapes.corners[std::min<std::size_t>(shape + prefetchDistance, end - 1)]);
    if (shapes.leftOut && shapes.leftOut->contains(shape)) {
      add(beyond, true);
      continue;
    }
    const LaneTriangle triangle = LaneTriangle::of(shapes.points.data(), shapes.corners[shape]);
    const IntegerLanes first = locator.stepsTo(triangle.low() - margin);
    const IntegerLanes last = locator.stepsTo(triangle.high() + margin);
    if (!holdsInAny(first != last)) {
      add(locator.cellAt(first), true);
      continue;
    }
    const IntegerLanes sides = last - first + 1;
    if (const std::int32_t cells = sides[0] * sides[1] * sides[2]; cells > 8 && room.fetch_sub(cells) < cells) {
      return;
    }
    for (std::int32_t z = first[2]; z <= last[2]; ++z) {
      for (std::int32_t y = first[1]; y <= last[1]; ++y) {
        for (std::int32_t x = first[0]; x <= last[0]; ++x) {
          add(locator.cellAt(x, y, z), false);
        }
      }
    }
    ++entries.back();
  }
  slice.entries = std::move(entries);
  slice.places = std::move(counts);
}

void SpatialIndex::fillOneCell() {
  entries_.resize(shapes_.corners.size());
  std::iota(entries_.begin(), entries_.end(), 0);
  if (shapes_.leftOut && !shapes_.leftOut->empty()) {
    std::erase_if(entries_, [&](Index shape) { return shapes_.leftOut->contains(shape); });
  }
  starts_ = {0, static_cast<Index>(entries_.size())};
}

/// False if the cells are too small for the shapes.
bool SpatialIndex::fillCells() {
  const std::size_t count = shapes_.corners.size();
  constexpr unsigned mostSlices = 8;
  std::vector<Slice> slices;
  for (std::size_t slice = 0, all = std::min(jobs_, mostSlices); slice < all; ++slice) {
    slices.push_back({static_cast<Index>(count * slice / all), static_cast<Index>(count * (slice + 1) / all)});
  }
  std::atomic room = static_cast<std::int64_t>(mostLargeEntriesPerShape * count);
  parallelFor(jobs_, slices.size(), [&](std::size_t slice, unsigned /*worker*/) { locate(slices[slice], room); });
  if (room < 0) {
    return false;
  }
  starts_.resize(cellCount() + 1);
  Index next = 0;
  for (std::size_t cell = 0; cell < starts_.size(); ++cell) {
    starts_[cell] = next;
    for (Slice& slice : slices) {
      next += std::exchange(slice.places[cell], next);
    }
  }
  resizeToFill(entries_, next, jobs_);
  parallelFor(jobs_, slices.size(), [&](std::size_t index, unsigned /*worker*/) {
    Slice slice = std::move(slices[index]);
    Index shape = slice.begin;
    for (const Index entry : slice.entries) {
      entries_[slice.places[entry / 2]++] = shape;
      shape += entry % 2;
    }
  });
  return true;
}

}  // namespace neurosis
