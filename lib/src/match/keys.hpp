// Pairing records by 64-bit hashes of what they hold.
#pragma once

#include <bit>
#include <cstdint>

#include "mesh/scramble.hpp"
#include "neurosis/matching.hpp"
#include "neurosis/parallel.hpp"

namespace neurosis::matcher {

using Key = std::uint64_t;

/// A record with this key is not paired.
inline constexpr Key noKey = 0;

constexpr Key mixed(Key key, std::uint64_t value) {
  const Key product = scrambled(key ^ value);
  return product ^ product >> 29;
}

/// Adding zero turns -0 into 0, so that equal values have equal bits.
inline std::uint64_t bitsOf(float first, float second) {
  return std::uint64_t{std::bit_cast<std::uint32_t>(first + 0.0F)} << 32 | std::bit_cast<std::uint32_t>(second + 0.0F);
}

inline Key keyOf(const Point& place) {
  return mixed(mixed(0, bitsOf(place[0], place[1])), bitsOf(place[2], 0));
}

/// The positions that have no partner.
Column<Index> unpairedIn(const std::vector<Index>& partners);

struct KeyedRecords {
  Column<Index> records;
  Column<Key> keys;
};

/// Pairs records of equal keys. Where several have one key, those whose neighbours agree too are paired first, so
/// that a list with a few edits is paired as a text diff would.
void pairKeys(const KeyedRecords& before, const KeyedRecords& after, Pairing& pairing, unsigned jobs);

template <typename KeyOf>
KeyedRecords keyed(Column<Index> records, const KeyOf& keyOfRecord, unsigned jobs) {
  Column<Key> keys(records.size());
  parallelBlocks(jobs, records.size(), [&](Index begin, Index end) {
    for (Index at = begin; at < end; ++at) {
      keys[at] = keyOfRecord(records[at]);
    }
  });
  return {std::move(records), std::move(keys)};
}

/// Pairs what is still unpaired.
template <typename KeyBefore, typename KeyAfter>
void pairBy(Pairing& pairing, const KeyBefore& keyBefore, const KeyAfter& keyAfter, unsigned jobs) {
  pairKeys(keyed(unpairedIn(pairing.later), keyBefore, jobs), keyed(unpairedIn(pairing.earlier), keyAfter, jobs),
           pairing, jobs);
}

}  // namespace neurosis::matcher
