#include "config/baseline_edits.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace neurosis::cli {
namespace {

constexpr auto byIdentity = &RecordedFinding::identity;

/// Empty if there is none.
const BaselineEntry& entryIn(const Baseline& baseline, std::string_view model, std::string_view rule) {
  static const BaselineEntry none;
  const auto entries = baseline.find(model);
  if (entries == baseline.end()) {
    return none;
  }
  const auto entry = entries->second.find(rule);
  return entry == entries->second.end() ? none : entry->second;
}

template <typename Visit>
void forEachEntry(const Baseline& baseline, const Visit& visit) {
  for (const auto& [model, rules] : baseline) {
    for (const auto& [rule, entry] : rules) {
      visit(model, rule, entry);
    }
  }
}

}  // namespace

BaselineEntry revisedEntry(const BaselineEntry& entry, std::span<const Sighting> sightings, Revision revision) {
  BaselineEntry next{.likeness = entry.likeness};
  std::set<Identity> passed;
  std::size_t lasting = 0;
  for (const Sighting& sighting : sightings) {
    lasting += sighting.isTransient || sighting.isCompanion ? 0 : 1;
    if (!sighting.isExcused) {
      passed.insert(sighting.identity);
    } else if (sighting.amount) {
      next.ceilings.emplace_back(sighting.identity, *sighting.amount);
    } else {
      next.findings.push_back({sighting.identity, sighting.alias});
    }
  }
  if (entry.anyUpTo > 0 && (revision.keepsUnseen || !revision.upgrades || next.count() < lasting)) {
    const bool isSameText =
        entry.contents.empty() || (lasting > 0 && entry.contents == identityText(sightings[0].identity));
    const std::size_t needed = isSameText ? std::min(entry.anyUpTo, lasting) : 0;
    return {.anyUpTo = revision.keepsUnseen ? entry.anyUpTo : needed, .contents = entry.contents};
  }
  for (const auto& ceiling : entry.ceilings) {
    const bool isRenewed = std::ranges::count(next.ceilings, ceiling.first, &std::pair<Identity, double>::first) > 0;
    if (!isRenewed && (revision.keepsUnseen || passed.contains(ceiling.first))) {
      next.ceilings.push_back(ceiling);
    }
  }
  std::ranges::sort(next.ceilings);
  std::ranges::sort(next.findings);
  if (revision.keepsUnseen) {
    std::ranges::set_union(std::exchange(next.findings, {}), entry.findings, std::back_inserter(next.findings), {},
                           byIdentity, byIdentity);
  }
  // Renumbering changes only aliases, and must not change the file.
  if (std::ranges::equal(next.findings, entry.findings, {}, byIdentity, byIdentity)) {
    next.findings = entry.findings;
  }
  return next;
}

Baseline withChanges(Baseline base, const Baseline& before, const Baseline& after) {
  forEachEntry(before, [&](const std::string& model, const std::string& rule, const BaselineEntry& /*entry*/) {
    if (entryIn(after, model, rule).count() == 0) {
      base[model].erase(rule);
    }
  });
  forEachEntry(after, [&](const std::string& model, const std::string& rule, const BaselineEntry& entry) {
    if (entry != entryIn(before, model, rule)) {
      base[model][rule] = entry;
    }
  });
  std::erase_if(base, [](const auto& entries) { return entries.second.empty(); });
  return base;
}

std::size_t countEntries(const Baseline& baseline) {
  return countStaleEntries(baseline, {});
}

std::size_t countStaleEntries(const Baseline& before, const Baseline& after) {
  std::size_t stale = 0;
  forEachEntry(before, [&](const std::string& model, const std::string& rule, const BaselineEntry& entry) {
    const BaselineEntry& next = entryIn(after, model, rule);
    stale += next.count() < entry.count() || next.ceilings != entry.ceilings ? 1 : 0;
  });
  return stale;
}

std::size_t countAdded(const BaselineEntry& before, const BaselineEntry& after) {
  if (before.anyUpTo > 0) {
    return after.count() - std::min(after.count(), before.anyUpTo);
  }
  std::vector<RecordedFinding> added;
  std::ranges::set_difference(after.findings, before.findings, std::back_inserter(added), {}, byIdentity, byIdentity);
  std::vector<RecordedFinding> gone;
  std::ranges::set_difference(before.findings, after.findings, std::back_inserter(gone), {}, byIdentity, byIdentity);
  std::set<Alias> aliases;
  std::ranges::transform(gone, std::inserter(aliases, aliases.end()), &RecordedFinding::alias);
  std::erase_if(added, [&](const RecordedFinding& finding) { return aliases.erase(finding.alias) > 0; });
  return added.size() + std::ranges::count_if(after.ceilings, [&](const auto& ceiling) {
           const auto old = std::ranges::lower_bound(before.ceilings, ceiling);
           return old == before.ceilings.end() || old->first != ceiling.first;
         });
}

}  // namespace neurosis::cli
