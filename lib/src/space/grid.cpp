// The first level of the spatial index.
#include <atomic>
#include <utility>

#include "mesh/scramble.hpp"
#include "neurosis/spatial_index.hpp"
#include "pages.hpp"
#include "space/cell.hpp"

namespace neurosis {
namespace {

/// A grid is made coarser until it lists the average shape in no more cells than this.
constexpr std::size_t mostEntriesPerShape = 4;

Bounds boxOf(const ShapeSet& shapes, std::size_t index) {
  const auto [a, b, c] = shapes.corners[index];
  Bounds box{shapes.points[a], shapes.points[a]};
  box.add(shapes.points[b]);
  box.add(shapes.points[c]);
  return box;
}

}  // namespace

SpatialIndex::SpatialIndex(const ShapeSet& shapes, unsigned jobs, const SearchLimits& limits)
    : shapes_(shapes),
      jobs_(static_cast<unsigned>(
          std::clamp<std::size_t>(shapes.corners.size() / limits.taskSize, 1, std::max(jobs, 1U)))),
      limits_(limits) {
  if (shapes.corners.size() > limits.leafSize) {
    chooseCells();
  }
  while (!fillCells()) {
    std::ranges::for_each(axes_, &Axis::coarsen);
  }
}

std::span<const Index> SpatialIndex::shapesNear(const Vector& place) const {
  const auto& [x, y, z] = axes_;
  return shapesIn((z.cellAt(place.z) * y.cells + y.cellAt(place.y)) * x.cells + x.cellAt(place.x));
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
    const Bounds box = boxOf(shapes_, drawnBelow(count, draw));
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

/// Calls `visit(cell, shape)` for each cell of each of these shapes. False if it stopped at too many.
template <typename Visit>
bool SpatialIndex::forEachEntry(std::size_t begin, std::size_t end, Visit visit) const {
  // Copies, since the compiler must assume that the visitor's stores could change the members.
  const ShapeSet shapes = shapes_;
  const std::array<Axis, 3> axes = axes_;
  const double margin = std::max(boxMarginOf(shapes), 0.0);
  std::size_t entries = 0;
  for (std::size_t shape = begin; shape < end; ++shape) {
    prefetchPoints(shapes.points, shapes.corners[std::min(shape + prefetchDistance, end - 1)]);
    if (shapes.leftOut && shapes.leftOut->contains(shape)) {
      continue;
    }
    const Bounds box = boxOf(shapes, shape);
    std::array<Index, 3> first{};
    std::array<Index, 3> last{};
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      first[axis] = axes[axis].cellAt(box.min[axis] - margin);
      last[axis] = axes[axis].cellAt(box.max[axis] + margin);
    }
    for (Index z = first[2]; z <= last[2]; ++z) {
      for (Index y = first[1]; y <= last[1]; ++y) {
        for (Index x = first[0]; x <= last[0]; ++x, ++entries) {
          visit((z * axes[1].cells + y) * axes[0].cells + x, static_cast<Index>(shape));
        }
      }
    }
    if (entries > mostEntriesPerShape * shapes.corners.size()) {
      return false;
    }
  }
  return true;
}

/// False if the cells are too small for the shapes.
bool SpatialIndex::fillCells() {
  const std::size_t count = shapes_.corners.size();
  constexpr unsigned mostSlices = 8;
  const unsigned slices = std::min(jobs_, mostSlices);
  const auto sliceStart = [&](std::size_t slice) { return count * slice / slices; };

  // First how many entries each slice of the shapes has for each cell, then where the next of them goes.
  std::vector<std::vector<Index>> places(slices);
  std::atomic<bool> fits = true;
  parallelFor(jobs_, slices, [&](std::size_t slice, unsigned /*worker*/) {
    places[slice].resize(cellCount());
    if (!forEachEntry(sliceStart(slice), sliceStart(slice + 1),
                      [counts = places[slice].data()](Index cell, Index /*shape*/) { ++counts[cell]; })) {
      fits = false;
    }
  });
  starts_.assign(cellCount() + 1, 0);
  std::size_t next = 0;
  for (std::size_t cell = 0; cell < cellCount(); ++cell) {
    for (std::vector<Index>& slice : places) {
      next += std::exchange(slice[cell], static_cast<Index>(next));
    }
    starts_[cell + 1] = static_cast<Index>(next);
  }
  if (!fits || next > mostEntriesPerShape * count) {
    return false;
  }
  entries_.resize(next);
  parallelBlocks(jobs_, next, [&](Index begin, Index end) {
    preparePages(std::as_writable_bytes(std::span(entries_).subspan(begin, end - begin)));
  });
  parallelFor(jobs_, slices, [&](std::size_t slice, unsigned /*worker*/) {
    forEachEntry(sliceStart(slice), sliceStart(slice + 1),
                 [place = places[slice].data(), entries = entries_.data()](Index cell, Index shape) {
                   entries[place[cell]++] = shape;
                 });
  });
  return true;
}

}  // namespace neurosis
