// Splits a large job into buckets that each fit the processor's cache.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "neurosis/parallel.hpp"
#include "pages.hpp"

namespace neurosis {

/// Threads pay off only on several blocks.
inline unsigned jobsFor(std::size_t count, unsigned jobs) {
  return static_cast<unsigned>(std::clamp<std::size_t>(blocksIn(count), 1, std::max(jobs, 1U)));
}

/// Fills `items` bucket by bucket, each in the order of the records, and returns where each bucket starts and the last
/// ends. `forEachItem(begin, end, visit)` calls `visit(bucket, item)` for the items of those records.
template <typename Item, typename ForEachItem>
std::vector<Index> dealToBuckets(std::size_t records, std::size_t buckets, unsigned jobs, Column<Item>& items,
                                 const ForEachItem& forEachItem) {
  const auto sliceStart = [&](std::size_t slice) { return records * slice / jobs; };
  // First how many items each slice of the records has for each bucket, then where the next of them goes.
  std::vector<std::vector<Index>> places(jobs);
  parallelFor(jobs, jobs, [&](std::size_t slice, unsigned /*worker*/) {
    places[slice].resize(buckets);
    forEachItem(sliceStart(slice), sliceStart(slice + 1),
                [counts = places[slice].data()](std::size_t bucket, Item /*item*/) { ++counts[bucket]; });
  });
  std::vector<Index> starts(buckets + 1);
  for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
    Index next = starts[bucket];
    for (std::vector<Index>& slice : places) {
      next += std::exchange(slice[bucket], next);
    }
    starts[bucket + 1] = next;
  }
  resizeToFill(items, starts.back(), jobs);
  parallelFor(jobs, jobs, [&](std::size_t slice, unsigned /*worker*/) {
    forEachItem(sliceStart(slice), sliceStart(slice + 1),
                [place = places[slice].data(), all = items.data()](std::size_t bucket, Item item) {
                  all[place[bucket]++] = item;
                });
  });
  return starts;
}

}  // namespace neurosis
