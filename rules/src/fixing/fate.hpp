#pragma once

#include <vector>

#include "neurosis/fixes.hpp"

namespace neurosis {

/// What a set of operations does to the numbering of one section.
struct Fate {
  Fate() = default;
  Fate(const Document& document, const Fixes& fixes, Section section);

  Selection removed;
  /// For each record, its new number or that of the record which takes its place. Empty if no number changes.
  Column<Index> numbers;
  /// The new records in the file's order, with their numbers.
  std::vector<std::pair<const Insertion*, Index>> inserted;
  Index count = 0;
  bool setsCount = false;
};

}  // namespace neurosis
