#include "commands/listing_room.hpp"

#include <algorithm>

namespace neurosis::cli {

bool ListingRoom::isFull(std::size_t model, Level level) {
  const std::scoped_lock lock(lock_);
  const Earliest& earliest = earliest_[level];
  return earliest.findings >= room_ && model > earliest.findingsByModel.rbegin()->first;
}

void ListingRoom::add(std::size_t model, const FileReport& file) {
  for (const Level level : shownLevels) {
    // Transient findings take no room, since they may yet be folded into another model's.
    const std::size_t count = std::ranges::count_if(
        file.findings, [&](const ReportedFinding& finding) { return finding.level >= level && !finding.isTransient; });
    if (count == 0) {
      return;
    }
    const std::scoped_lock lock(lock_);
    auto& [byModel, findings] = earliest_[level];
    byModel[model] = count;
    findings += count;
    while (findings - byModel.rbegin()->second >= room_) {
      findings -= byModel.extract(std::prev(byModel.end())).mapped();
    }
  }
}

}  // namespace neurosis::cli
