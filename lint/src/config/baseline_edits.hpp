// How a baseline's entries change.
#pragma once

#include <span>

#include "config/baseline.hpp"

namespace neurosis::cli {

struct Revision {
  /// An entry of version 1 becomes one of version 2, if all of the rule's findings are excused.
  bool upgrades = false;
  /// The run may have missed findings, so none is dropped.
  bool keepsUnseen = false;
};

/// The entry that excuses just those of one rule's findings that were excused in a run. No ceiling is lost by being
/// passed.
BaselineEntry revisedEntry(const BaselineEntry& entry, std::span<const Sighting> sightings, Revision revision);

/// `base` with each entry replaced or dropped that differs from `before` to `after`.
Baseline withChanges(Baseline base, const Baseline& before, const Baseline& after);

std::size_t countEntries(const Baseline& baseline);
/// How many entries of `before` excuse more than they do in `after`.
std::size_t countStaleEntries(const Baseline& before, const Baseline& after);

/// How many findings `after` excuses and `before` does not.
std::size_t countAdded(const BaselineEntry& before, const BaselineEntry& after);

}  // namespace neurosis::cli
