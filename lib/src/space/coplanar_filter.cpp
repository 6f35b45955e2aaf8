#include "space/coplanar_filter.hpp"

namespace neurosis {
namespace {

constexpr double tolerancesPerSlot = 64;
constexpr std::size_t mostSlots = 4096;

/// A group whose number does not fit a byte counts as several.
std::uint16_t markOf(std::int32_t group) {
  const auto number = static_cast<std::uint32_t>(group) + 1;
  return static_cast<std::uint16_t>(number <= 0xFF ? number | ~number << 8 : 0xFFFF);
}

}  // namespace

/// False if the ranges would fill the table, or floats cannot hold them.
bool CoplanarFilter::findRanges(const ShapeSet& shapes, std::span<const Cell::Member> members) {
  // From here on, lengths are in slots.
  const Lanes scale = Lanes{} + nearestFloat(1 / (tolerancesPerSlot * std::max(shapes.tolerance, 1e-300)));
  const auto tolerance = static_cast<float>(1.05 * shapes.tolerance * scale[0]);
  const Lanes start = lanesOf(shapes.points[shapes.corners[members[0].shape][0]]);
  const LaneVectors origin{spread<0>(start), spread<1>(start), spread<2>(start)};
  // About half the model's size away, in a direction that no symmetry favours.
  const LaneVectors originFromPlace{Lanes{} + 431, Lanes{} + 277, Lanes{} + 613};

  ranges_.resize((members.size() + 3) / 4);
  // A range may reach about this far each way, on average.
  constexpr float usualDoubt = 3;
  Lanes room = Lanes{} + 16 * usualDoubt;
  for (std::size_t four = 0; four < ranges_.size(); ++four) {
    const FourTriangles triangles = FourTriangles::of(shapes.points.data(), [&](std::size_t lane) -> const Corners& {
      return shapes.corners[members[std::min(4 * four + lane, members.size() - 1)].shape];
    });
    const LaneVectors ab = scale * triangles.ab;
    const LaneVectors ac = scale * triangles.ac;
    const LaneVectors toPlace = scale * (origin - triangles.a) - originFromPlace;
    const LaneVectors normal = cross(ab, ac);
    const Lanes doubleArea = rootOf(dot(normal, normal));
    const Lanes longestSquared = greaterOf(dot(ab, ab), greaterOf(dot(ac, ac), dot(ac - ab, ac - ab)));
    const Lanes distanceSquared = dot(toPlace, toPlace);
    // A plane within the tolerance of each corner is tilted by at most two tolerances over the triangle's least height.
    // The other terms are for rounding.
    const Lanes rounding = 1e-6F * longestSquared;
    const Lanes tilt =
        (2 * tolerance * rootOf(longestSquared) + 3 * rounding) / greaterOf(doubleArea - rounding, Lanes{});
    const Lanes doubt = tolerance + tilt * rootOf(distanceSquared);
    room += usualDoubt - doubt;
    if (holdsInAny(~((room > 0) & (longestSquared + distanceSquared < 1e12F)))) {
      return false;
    }
    const Lanes height = dot(toPlace, normal) / doubleArea;
    ranges_[four] = {__builtin_convertvector(height - doubt, IntegerLanes),
                     __builtin_convertvector(height + doubt, IntegerLanes)};
  }
  return true;
}

void CoplanarFilter::apply(const ShapeSet& shapes, std::vector<Cell::Member>& members) {
  if (members.size() > mostSlots / 2 || !findRanges(shapes, members)) {
    return;
  }
  table_.assign(std::min(std::bit_ceil(32 * members.size()), mostSlots), 0);
  const auto forEachSlot = [table = table_.data(), wrap = table_.size() - 1, ranges = ranges_.data()](
                               std::size_t member, const auto& visit) {
    const std::int32_t first = ranges[member / 4].first[member % 4];
    const std::int32_t last = ranges[member / 4].last[member % 4];
    // Most have one slot or two, and a loop over those would mispredict its end.
    visit(table[first & wrap]);
    visit(table[last & wrap]);
    for (std::int32_t slot = first + 1; slot < last; ++slot) {
      visit(table[slot & wrap]);
    }
  };
  const std::size_t count = members.size();
  for (std::size_t member = 0; member < count; ++member) {
    forEachSlot(member, [mark = markOf(members[member].group)](std::uint16_t& slot) { slot |= mark; });
  }
  std::size_t kept = 0;
  for (std::size_t member = 0; member < count; ++member) {
    unsigned marks = 0;
    forEachSlot(member, [&](unsigned slot) { marks |= slot; });
    members[kept] = members[member];
    kept += static_cast<std::size_t>((marks & marks >> 8) != 0);
  }
  members.resize(kept);
}

}  // namespace neurosis
