#include <atomic>
#include <bit>

#include "mesh/scramble.hpp"
#include "neurosis/mesh.hpp"

namespace neurosis {
namespace {

using PlaceKey = std::array<std::uint32_t, 3>;

PlaceKey placeKeyOf(const Point& point) {
  // Adding zero turns -0 into 0, so that equal points have equal bits.
  return std::bit_cast<PlaceKey>(Point{point[0] + 0.0F, point[1] + 0.0F, point[2] + 0.0F});
}

/// An open-addressing hash table that threads fill at once. A slot holds its lowest point plus one, or 0.
class PlaceTable {
 public:
  explicit PlaceTable(std::span<const Point> points) : points_(points), slots_(2 * points.size() + 1) {}

  void prefetch(Index point) const { __builtin_prefetch(&slots_[homeOf(placeKeyOf(points_[point]))]); }

  /// Returns the slot of the point's place.
  Index add(Index point) {
    const PlaceKey key = placeKeyOf(points_[point]);
    for (Index slot = homeOf(key);; slot = slot + 1 == slots_.size() ? 0 : slot + 1) {
      Index held = slots_[slot].load(std::memory_order_relaxed);
      while (held == 0 || placeKeyOf(points_[held - 1]) == key) {
        if ((held != 0 && held <= point) ||
            slots_[slot].compare_exchange_weak(held, point + 1, std::memory_order_relaxed)) {
          return slot;
        }
      }
    }
  }

  Index firstPointIn(Index slot) const { return slots_[slot].load(std::memory_order_relaxed) - 1; }

 private:
  Index homeOf(const PlaceKey& key) const {
    std::uint64_t hash = 0;
    for (const std::uint32_t word : key) {
      hash = scrambled(hash + word);
    }
    return static_cast<Index>((hash >> 32) * slots_.size() >> 32);
  }

  std::span<const Point> points_;
  std::vector<std::atomic<Index>> slots_;
};

}  // namespace

Column<Index> placesOf(std::span<const Point> points, unsigned jobs) {
  PlaceTable table(points);
  Column<Index> places(points.size());
  parallelBlocks(jobs, points.size(), [&](Index begin, Index end) {
    for (Index point = begin; point < end; ++point) {
      constexpr Index ahead = 16;
      table.prefetch(std::min(point + ahead, end - 1));
      places[point] = table.add(point);
    }
  });
  parallelBlocks(jobs, points.size(), [&](Index begin, Index end) {
    for (Index point = begin; point < end; ++point) {
      places[point] = table.firstPointIn(places[point]);
    }
  });
  return places;
}

}  // namespace neurosis
