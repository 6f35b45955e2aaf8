#include "neurosis/change.hpp"

#include <algorithm>

namespace neurosis {

std::vector<Change> compose(std::span<const Change> first, std::span<const Change> second) {
  std::vector<Change> composed;
  composed.reserve(std::max(first.size(), second.size()));
  // What to add to an offset in the middle text to get that in the oldest and the newest. It may wrap around.
  Offset toOldest = 0;
  Offset toNewest = 0;
  while (!first.empty() || !second.empty()) {
    const bool startsWithFirst = second.empty() || (!first.empty() && first[0].after.begin <= second[0].before.begin);
    Offset middle = startsWithFirst ? first[0].after.begin : second[0].before.begin;
    const Offset oldBegin = middle + toOldest;
    const Offset newBegin = middle + toNewest;
    // Changes that overlap or touch in the middle text become one.
    for (;;) {
      if (!first.empty() && first[0].after.begin <= middle) {
        middle = std::max(middle, first[0].after.end);
        toOldest = first[0].before.end - first[0].after.end;
        first = first.subspan(1);
      } else if (!second.empty() && second[0].before.begin <= middle) {
        middle = std::max(middle, second[0].before.end);
        toNewest = second[0].after.end - second[0].before.end;
        second = second.subspan(1);
      } else {
        break;
      }
    }
    composed.push_back({{oldBegin, middle + toOldest}, {newBegin, middle + toNewest}});
  }
  return composed;
}

}  // namespace neurosis
