#include "match/keys.hpp"

#include <span>

namespace neurosis::matcher {
namespace {

constexpr std::size_t keysAhead = 16;

/// For each key of one list, the positions in another list that have it, in rising order.
class KeyChains {
 public:
  KeyChains(std::span<const Key> held, std::span<const Key> sought, unsigned jobs)
      : next_(held.size()), first_(sought.size()) {
    // Linear probing. A slot has the key's low half to tell most others from it without a look at the list.
    struct Slot {
      std::uint32_t check = 0;
      Index first = unpaired;
    };
    std::vector<Slot> table(2 * held.size() + 1);
    const auto homeOf = [&](Key key) { return (key >> 32) * table.size() >> 32; };
    const auto slotOf = [&](Key key) -> Slot& {
      std::size_t at = homeOf(key);
      while (table[at].first != unpaired &&
             (table[at].check != static_cast<std::uint32_t>(key) || held[table[at].first] != key)) {
        at = at + 1 == table.size() ? 0 : at + 1;
      }
      return table[at];
    };
    for (auto at = static_cast<Index>(held.size()); at-- > 0;) {
      __builtin_prefetch(&table[homeOf(held[at < keysAhead ? 0 : at - keysAhead])]);
      Slot& slot = slotOf(held[at]);
      next_[at] = slot.first;
      slot = {static_cast<std::uint32_t>(held[at]), at};
    }
    parallelBlocks(jobs, sought.size(), [&](Index begin, Index end) {
      for (Index at = begin; at < end; ++at) {
        __builtin_prefetch(&table[homeOf(sought[std::min<std::size_t>(at + keysAhead, end - 1)])]);
        first_[at] = sought[at] == noKey ? unpaired : slotOf(sought[at]).first;
      }
    });
  }

  /// The first position with this sought key that is not taken, or `unpaired`.
  Index firstFree(std::size_t sought, const Selection& taken) {
    const Index first = first_[sought];
    if (first == unpaired || !taken.contains(first)) {
      return first;
    }
    // Taken positions are unlinked, so that a long chain is walked once in all.
    Index& next = next_[first];
    while (next != unpaired && taken.contains(next)) {
      next = next_[next];
    }
    return next;
  }

  /// The first position with the key that is sought a little later, or 0. It is a hint of what to fetch.
  Index firstAhead(std::size_t sought) const {
    const Index first = first_[std::min(sought + keysAhead, first_.size() - 1)];
    return first == unpaired ? 0 : first;
  }

 private:
  Column<Index> next_;
  Column<Index> first_;
};

/// After a few edits in place, a table of the few records that are left does for one of all.
template <typename Join>
void pairLeftOvers(std::span<const Key> before, std::span<const Key> after, const Selection& taken,
                   std::span<const Index> left, unsigned jobs, const Join& join) {
  KeyedRecords held;
  for (Index from = 0; from < before.size(); ++from) {
    if (!taken.contains(from)) {
      held.records.push_back(from);
      held.keys.push_back(before[from]);
    }
  }
  Column<Key> sought(left.size());
  std::ranges::transform(left, sought.begin(), [&](Index to) { return after[to]; });
  KeyChains chains(held.keys, sought, jobs);
  Selection found(held.keys.size());
  for (std::size_t at = 0; at < left.size(); ++at) {
    if (const Index from = chains.firstFree(at, found); from != unpaired) {
      found.add(from);
      join(held.records[from], left[at]);
    }
  }
}

/// Pairs the parts of two lists that lie between their common start and their common end.
template <typename Join>
void pairMiddles(std::span<const Key> before, std::span<const Key> after, unsigned jobs, const Join& join) {
  const auto agree = [&](std::size_t from, std::size_t to) {
    return from < before.size() && to < after.size() && after[to] != noKey && before[from] == after[to];
  };
  // A few records that were edited in place leave the lists in step, and then no table is needed.
  const auto agreeSoon = [&](std::size_t from, std::size_t to) {
    constexpr std::size_t mostEdited = 8;
    std::size_t ahead = 1;
    while (ahead <= mostEdited && !agree(from + ahead, to + ahead)) {
      ++ahead;
    }
    return ahead <= mostEdited;
  };
  std::optional<KeyChains> chains;
  Selection taken(before.size());
  const auto firstFree = [&](std::size_t to) {
    return (chains ? *chains : chains.emplace(before, after, jobs)).firstFree(to, taken);
  };
  Column<Index> left;
  for (std::size_t from = 0, to = 0; to < after.size(); ++from, ++to) {
    bool isInStep = agree(from, to) && !taken.contains(from);
    if (!isInStep && !(chains ? agree(from + 1, to + 1) : agreeSoon(from, to))) {
      const Index other = firstFree(to);
      __builtin_prefetch(before.data() + chains->firstAhead(to) + 1);
      isInStep = other != unpaired && agree(other + 1, to + 1);
      from = isInStep ? other : from;
    }
    if (isInStep) {
      taken.add(from);
      join(from, to);
    } else {
      left.push_back(static_cast<Index>(to));
    }
  }
  if (!chains) {
    pairLeftOvers(before, after, taken, left, jobs, join);
    return;
  }
  for (const Index to : left) {
    if (const Index from = firstFree(to); from != unpaired) {
      taken.add(from);
      join(from, to);
    }
  }
}

}  // namespace

Column<Index> unpairedIn(const std::vector<Index>& partners) {
  Column<Index> records(static_cast<std::size_t>(std::ranges::count(partners, unpaired)));
  for (Index record = 0, filled = 0; filled < records.size(); ++record) {
    records[filled] = record;
    filled += static_cast<Index>(partners[record] == unpaired);
  }
  return records;
}

void pairKeys(const KeyedRecords& before, const KeyedRecords& after, Pairing& pairing, unsigned jobs) {
  std::size_t begin = 0;
  std::size_t endBefore = before.keys.size();
  std::size_t endAfter = after.keys.size();
  const auto joins = [&](std::size_t from, std::size_t to) {
    const bool areEqual = before.keys[from] == after.keys[to];
    if (areEqual && after.keys[to] != noKey) {
      pairing.join(before.records[from], after.records[to]);
    }
    return areEqual;
  };
  const auto haveMiddles = [&] { return begin < endBefore && begin < endAfter; };
  while (haveMiddles() && joins(begin, begin)) {
    ++begin;
  }
  while (haveMiddles() && joins(endBefore - 1, endAfter - 1)) {
    --endBefore;
    --endAfter;
  }
  if (haveMiddles()) {
    pairMiddles(std::span(before.keys).subspan(begin, endBefore - begin),
                std::span(after.keys).subspan(begin, endAfter - begin), jobs, [&](std::size_t from, std::size_t to) {
                  pairing.join(before.records[begin + from], after.records[begin + to]);
                });
  }
}

}  // namespace neurosis::matcher
