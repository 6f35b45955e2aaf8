#include "fixing/fate.hpp"

#include <algorithm>

namespace neurosis {

Fate::Fate(const Document& document, const Fixes& fixes, Section section)
    : removed(document.model.count(section)),
      count(static_cast<Index>(document.model.count(section))),
      setsCount(fixes.recount[section]) {
  if (!fixes.renumber[section] && fixes.removals[section].empty() && fixes.merges[section].empty() &&
      fixes.insertions[section].empty()) {
    return;
  }
  const Index size = count;
  Selection originals(size);
  for (const Repeat& merge : fixes.merges[section]) {
    originals.add(merge.original);
    removed.add(merge.copy);
  }
  for (const Index index : fixes.removals[section]) {
    if (!originals.contains(index)) {
      removed.add(index);
    }
  }
  for (const Insertion& insertion : fixes.insertions[section]) {
    inserted.emplace_back(&insertion, 0);
  }
  std::ranges::stable_sort(inserted, {}, [](const auto& entry) { return entry.first->before; });

  numbers.resize(size);
  count = 0;
  auto next = inserted.begin();
  for (Index index = 0; index < size; ++index) {
    for (; next != inserted.end() && next->first->before == index; ++next) {
      next->second = count++;
    }
    numbers[index] = count;
    count += static_cast<Index>(!removed.contains(index));
  }
  for (; next != inserted.end(); ++next) {
    next->second = count++;
  }
  // An original may itself be merged into a still earlier record.
  std::vector<Repeat> merges = fixes.merges[section];
  std::ranges::stable_sort(merges, {}, &Repeat::copy);
  for (const Repeat& merge : merges) {
    numbers[merge.copy] = numbers[merge.original];
  }
  setsCount = true;
}

}  // namespace neurosis
