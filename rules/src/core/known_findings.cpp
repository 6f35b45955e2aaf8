#include "core/known_findings.hpp"

#include <algorithm>
#include <bit>

namespace neurosis {

KnownFindings::KnownFindings(Excuse excuse) : known_(std::move(excuse)) {
  std::ranges::sort(known_.ceilings);
}

/// Linear probing. The multiplication spreads identities that were typed by hand.
KnownFindings::Slot& KnownFindings::slotOf(Identity identity) {
  std::size_t at = (identity * 0x9E3779B97F4A7C15) >> (64 - std::countr_zero(table_.size()));
  while (table_[at].total > 0 && table_[at].identity != identity) {
    at = (at + 1) & (table_.size() - 1);
  }
  return table_[at];
}

void KnownFindings::buildTable() {
  const auto left = std::span(known_.identities).subspan(takenInOrder_);
  table_.resize(std::bit_ceil(left.size() + left.size() / 2 + 2));
  for (const Identity identity : left) {
    Slot& slot = slotOf(identity);
    slot.identity = identity;
    ++slot.total;
  }
}

bool KnownFindings::take(Identity identity, std::optional<double> amount) {
  if (amount) {
    const auto ceiling = std::ranges::lower_bound(known_.ceilings, std::pair(identity, *amount));
    return ceiling != known_.ceilings.end() && ceiling->first == identity;
  }
  if (table_.empty()) {
    if (takenInOrder_ == known_.identities.size()) {
      return false;
    }
    if (known_.identities[takenInOrder_] == identity) {
      ++takenInOrder_;
      return true;
    }
    buildTable();
  }
  Slot& slot = slotOf(identity);
  const bool isLeft = slot.taken < slot.total;
  slot.taken += isLeft ? 1 : 0;
  return isLeft;
}

}  // namespace neurosis
