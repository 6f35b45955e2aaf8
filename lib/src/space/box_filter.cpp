#include "space/box_filter.hpp"

namespace neurosis {

void BoxFilter::assignSlots(std::span<const LaneTriangle> shapes, float margin) {
  // Boxes can miss each other only between the first end and the last start, so a huge one costs no precision.
  Lanes lastStart = shapes[0].low();
  Lanes firstEnd = shapes[0].high();
  for (const LaneTriangle& shape : shapes) {
    lastStart = greaterOf(lastStart, shape.low());
    firstEnd = lesserOf(firstEnd, shape.high());
  }
  const Lanes origin = firstEnd + margin;
  const Lanes range = lastStart - margin - origin;
  constexpr Lanes lastSlot = Lanes{} + float{slotCount - 1};
  const Lanes scale = range > 0 ? lastSlot / range : Lanes{};
  slots_.resize(shapes.size());
  std::ranges::transform(shapes, slots_.begin(), [=](const LaneTriangle& shape) {
    return Slots{stepAt((shape.low() - margin - origin) * scale, lastSlot),
                 stepAt((shape.high() + margin - origin) * scale, lastSlot)};
  });
}

/// A slot goes to the first group that hashes to it.
void BoxFilter::assignGroups(std::span<const Cell::Member> members) {
  std::array<std::int32_t, slotCount> owners{};
  const auto slotOf = [](const Cell::Member& member) { return static_cast<std::size_t>(member.group) % slotCount; };
  for (std::size_t index = members.size(); index-- > 0;) {
    owners[slotOf(members[index])] = members[index].group;
  }
  groupSlots_.resize(members.size());
  std::ranges::transform(members, groupSlots_.begin(), [&](const Cell::Member& member) {
    return static_cast<std::uint8_t>(owners[slotOf(member)] == member.group ? slotOf(member) : slotCount);
  });
}

void BoxFilter::fill(Sets& sets, std::size_t first) const {
  sets = {};
  for (std::size_t shape = first, end = std::min(slots_.size(), first + 64); shape < end; ++shape) {
    const std::uint64_t bit = std::uint64_t{1} << (shape - first);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      sets.startsBy[slots_[shape].starts[axis]][axis] |= bit;
      sets.endsFrom[slots_[shape].ends[axis]][axis] |= bit;
    }
    sets.inGroup[groupSlots_[shape]] |= bit;
  }
  sets.inGroup[slotCount] = 0;
  Sets::ByAxis started{};
  Sets::ByAxis unended{};
  for (std::size_t slot = 0; slot < slotCount; ++slot) {
    for (std::size_t axis = 0; axis < started.size(); ++axis) {
      started[axis] |= sets.startsBy[slot][axis];
      unended[axis] |= sets.endsFrom[slotCount - 1 - slot][axis];
    }
    sets.startsBy[slot] = started;
    sets.endsFrom[slotCount - 1 - slot] = unended;
  }
}

void BoxFilter::compare(std::span<const LaneTriangle> shapes, std::span<const Cell::Member> members, float margin,
                        Candidates& candidates) {
  assignSlots(shapes, margin);
  assignGroups(members);
  sets_.resize((shapes.size() + 63) / 64);
  for (std::size_t word = 0; word < sets_.size(); ++word) {
    fill(sets_[word], 64 * word);
  }
  candidates.assign(shapes.size() * sets_.size(), [&](const auto& add) {
    const Sets* const sets = sets_.data();
    for (Index shape = 0; shape < shapes.size(); ++shape) {
      const Slots& slots = slots_[shape];
      const std::array<std::int32_t, 3> starts{slots.starts[0], slots.starts[1], slots.starts[2]};
      const std::array<std::int32_t, 3> ends{slots.ends[0], slots.ends[1], slots.ends[2]};
      const std::size_t group = groupSlots_[shape];
      std::uint64_t bits = (std::uint64_t{1} << shape % 64) - 1;
      for (Index word = shape / 64 + 1; word-- > 0; bits = ~std::uint64_t{0}) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
          bits &= sets[word].startsBy[ends[axis]][axis] & sets[word].endsFrom[starts[axis]][axis];
        }
        add({bits & ~sets[word].inGroup[group], shape, 64 * word});
      }
    }
  });
}

}  // namespace neurosis
