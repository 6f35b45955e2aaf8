#include "space/box_filter.hpp"

#include <numeric>

namespace neurosis {

void BoxFilter::assignSlots(std::span<const Shape> shapes, double margin) {
  sides_.resize(shapes.size());
  slots_.resize(shapes.size());
  Sides latest;
  latest.fill(-std::numeric_limits<double>::infinity());
  for (std::size_t index = 0; index < shapes.size(); ++index) {
    const auto& [a, b, c] = shapes[index].corners;
    const auto start = [margin](double p, double q, double r) { return std::min(p, std::min(q, r)) - margin; };
    const auto end = [margin](double p, double q, double r) { return std::max(p, std::max(q, r)) + margin; };
    const Sides sides{start(a.x, b.x, c.x), start(a.y, b.y, c.y), start(a.z, b.z, c.z),
                      -end(a.x, b.x, c.x),  -end(a.y, b.y, c.y),  -end(a.z, b.z, c.z)};
    sides_[index] = sides;
    for (std::size_t side = 0; side < sides.size(); ++side) {
      latest[side] = std::max(latest[side], sides[side]);
    }
  }
  // Boxes can miss each other only between the first end and the last start, so a huge one costs no precision.
  Sides origin;
  Sides scale;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const double range = latest[axis] + latest[axis + 3];
    origin[axis] = -latest[axis + 3];
    origin[axis + 3] = latest[axis + 3];
    scale[axis] = range > 0 ? slotCount / range : 0;
    scale[axis + 3] = -scale[axis];
  }
  for (std::size_t index = 0; index < shapes.size(); ++index) {
    for (std::size_t side = 0; side < origin.size(); ++side) {
      const double slot = (sides_[index][side] - origin[side]) * scale[side];
      slots_[index][side] = static_cast<std::uint8_t>(std::min(std::max(slot, 0.0), slotCount - 1.0));
    }
  }
}

void BoxFilter::compare(std::span<const Shape> shapes, double margin) {
  assignSlots(shapes, margin);
  const std::size_t count = shapes.size();
  overlaps_.resize((count + 63) / 64 * count);
  pairs_ = 0;
  for (std::size_t first = 0; first < count; first += 64) {
    std::array<std::array<std::uint64_t, slotCount>, 3> startsBy{};
    std::array<std::array<std::uint64_t, slotCount>, 3> endsFrom{};
    for (std::size_t shape = first; shape < std::min(count, first + 64); ++shape) {
      for (std::size_t axis = 0; axis < 3; ++axis) {
        startsBy[axis][slots_[shape][axis]] |= std::uint64_t{1} << (shape - first);
        endsFrom[axis][slots_[shape][axis + 3]] |= std::uint64_t{1} << (shape - first);
      }
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
      std::partial_sum(startsBy[axis].begin(), startsBy[axis].end(), startsBy[axis].begin(), std::bit_or{});
      std::partial_sum(endsFrom[axis].rbegin(), endsFrom[axis].rend(), endsFrom[axis].rbegin(), std::bit_or{});
    }
    std::uint64_t* const words = &overlaps_[first / 64 * count];
    for (std::size_t shape = first; shape < count; ++shape) {
      std::uint64_t word = shape - first < 64 ? (std::uint64_t{1} << (shape - first)) - 1 : ~std::uint64_t{0};
      for (std::size_t axis = 0; axis < 3; ++axis) {
        word &= startsBy[axis][slots_[shape][axis + 3]] & endsFrom[axis][slots_[shape][axis]];
      }
      words[shape] = word;
      pairs_ += word != 0 ? static_cast<std::size_t>(std::popcount(word)) : 0;
    }
  }
}

}  // namespace neurosis
