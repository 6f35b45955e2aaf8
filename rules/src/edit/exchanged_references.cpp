// The reverse of a shift: the triangles' numbers were changed, and the points' lines were not.
#include "edit/roughness.hpp"
#include "edit/shift.hpp"

namespace neurosis::rules {

std::optional<Shift> exchangedReferencesSince(Parent& parent, const Context& after) {
  const Model& before = parent.earlier().model;
  const Column<Corners>& old = before.triangles.corners;
  const Column<Corners>& now = after.model.triangles.corners;
  const std::size_t points = before.points.size();
  if (!after.document.isWhole() || points != after.model.points.size() || old.size() != now.size() || old == now) {
    return std::nullopt;
  }
  // From each number as it is written to the point that it means.
  Shift shift{.section = Section::Points, .records = Pairing(points, points), .evidence = Shift::Evidence::Lines};
  bool changesPlace = false;
  for (Index triangle = 0; triangle < now.size(); ++triangle) {
    std::uint8_t fields = 0;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const auto meant = static_cast<Index>(old[triangle][corner]);
      const auto written = static_cast<Index>(now[triangle][corner]);
      if (shift.records.later[written] == unpaired && shift.records.earlier[meant] == unpaired) {
        shift.records.join(written, meant);
      }
      if (shift.records.later[written] != meant) {
        return std::nullopt;
      }
      if (written != meant) {
        shift.isFixInDoubt = shift.isFixInDoubt || before.points[meant] != after.model.points[meant];
        fields |= static_cast<std::uint8_t>(1U << corner);
        changesPlace = changesPlace || after.model.points[written] != after.model.points[meant];
      }
    }
    if (fields != 0) {
      shift.stale.push_back({triangle, fields});
    }
  }
  // One point may take over the triangles of another on purpose.
  std::size_t exchanged = 0;
  for (Index point = 0; point < points; ++point) {
    const Index meant = shift.records.later[point];
    exchanged += meant != point && meant != unpaired && shift.records.earlier[point] != unpaired ? 1 : 0;
  }
  // Points that are not as they were may have followed the numbers, so the surface must then be clearly rougher.
  const bool isSlip = changesPlace && exchanged > 0 && parent.matching().unchanged < now.size() &&
                      rougherBy(now, old, after.model.points) > (shift.isFixInDoubt ? 0.5 : 0);
  return isSlip ? std::optional(std::move(shift)) : std::nullopt;
}

}  // namespace neurosis::rules
