#include "commands/baselines.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "config/baseline_edits.hpp"
#include "neurosis/text.hpp"
#include "report/report.hpp"

namespace neurosis::cli {
namespace {

bool isStandIn(const Document& document) {
  return std::ranges::any_of(standInRules, [&](FormatRule rule) { return document.errors[rule].count > 0; });
}

/// Whether the rule may have findings that this run could not see.
bool mayHaveMissed(std::size_t rule, const Analysis& analysis, const RuleChoices& choices) {
  const LintResult& result = analysis.result;
  const bool isHeldBack = analysis.settings.level(rule) != Level::Off && !result.ran[rule];
  return isStandIn(result.document) || isHeldBack || choices.turnOff(rule) ||
         tallyOf(result.tallies, rule).transient > 0;
}

/// Whether a rule's new findings could be its excused ones, after an edit that both moved and renumbered points.
bool mayOnlyHaveMoved(std::span<const Sighting> sightings, const BaselineEntry& entry) {
  // The alias of a finding that is about no point is the end of its identity.
  const auto isNewAndAboutPoints = [](const Sighting& sighting) {
    return !sighting.isExcused && sighting.alias != static_cast<Alias>(sighting.identity);
  };
  return sightings.size() <= entry.findings.size() && std::ranges::any_of(sightings, isNewAndAboutPoints);
}

bool passesCeiling(std::span<const Sighting> sightings, const BaselineEntry& entry) {
  return std::ranges::any_of(sightings, [&](const Sighting& sighting) {
    return !sighting.isExcused &&
           std::ranges::count(entry.ceilings, sighting.identity, &std::pair<Identity, double>::first) > 0;
  });
}

}  // namespace

Baselines::Baselines(Session& session, Outputs& outputs, const Targets& targets, BaselineMode mode)
    : session_(session), targets_(targets), mode_(mode), reviews_(targets.models.size()) {
  std::set<Path> folders = targets.folders;
  for (const Target& target : targets.models) {
    folders.insert(target.path.folder());
  }
  for (const Path& folder : folders) {
    BaselineFile* file = fileFor(folder);
    if (file == nullptr || !files_.emplace(file->path(), file).second) {
      continue;
    }
    if (!file->exists() && mode < BaselineMode::Update) {
      throw Failure(fmt::format("the baseline {} is not {}", session.snapshot().shown(file->path()),
                                system::kindOf(file->path()) ? "in the commit; add it with `git add`"
                                                             : "there; --update-baseline writes it"));
    }
    outputs.claim(file->path());
  }
  if (mode != BaselineMode::Use && files_.empty()) {
    throw Failure(
        R"(no baseline is named: add "baseline": "datlint-baseline.json" to datlint.json, or give --baseline FILE)");
  }
}

BaselineFile* Baselines::fileFor(const Path& folder) {
  Snapshot& snapshot = session_.snapshot();
  const std::optional<Path> path =
      session_.chosenBaseline() ? session_.chosenBaseline() : snapshot.baselinePathFor(folder);
  return path ? &snapshot.baselineAt(*path) : nullptr;
}

Level Baselines::recordsUpTo(const Target& target) {
  const BaselineFile* file = mode_ < BaselineMode::Update ? nullptr : fileFor(target.path.folder());
  if (!file) {
    return Level::Off;
  }
  return mode_ == BaselineMode::UpdateWithErrors || !file->exists() ? Level::Error : Level::Warning;
}

bool Baselines::review(std::size_t model, const Analysis& analysis, const RuleChoices& choices) {
  const bool updates = mode_ >= BaselineMode::Update;
  if (!analysis.baseline || (!analysis.entries && !updates)) {
    return false;
  }
  Review review{analysis.baseline, analysis.baseline->keyOf(targets_.models[model].path), analysis.entries};
  if (review.before) {
    review.entries = review.before->second;
  }
  const std::vector<Sighting>& all = analysis.result.sightings;
  Once<std::string> likeness;
  bool hasReplacements = false;
  bool hasOtherErrors = false;
  for (std::size_t rule = 0; rule < allRules().size(); ++rule) {
    const std::string name(allRules()[rule]->name);
    const auto sightings = std::ranges::equal_range(all, rule, {}, &Sighting::rule);
    if (sightings.empty() && !review.entries.contains(name)) {
      continue;
    }
    const BaselineEntry before = review.entries[name];
    BaselineEntry entry =
        revisedEntry(before, sightings, {.upgrades = updates, .keepsUnseen = mayHaveMissed(rule, analysis, choices)});
    if (mode_ != BaselineMode::Use && entry.anyUpTo == 0 && entry != before) {
      entry.likeness = likeness.get([&] { return Likeness::of(analysis.result.document).text(); });
    }
    // A finding about two triangles has an identity for each.
    if (const std::size_t added = std::min(countAdded(before, entry), tallyOf(analysis.result.excused, rule).total())) {
      review.additions.push_back(fmt::format("{}: {} {}", review.key, added, name));
    }
    const RuleTally left = tallyOf(analysis.result.tallies, rule);
    const std::size_t unexcused = isStandIn(analysis.result.document) ? 0 : left.total() - left.transient;
    review.refusedErrors += updates ? unexcused : 0;
    const bool isReplaced = unexcused > 0 && mayOnlyHaveMoved(sightings, before);
    hasReplacements = hasReplacements || isReplaced;
    hasOtherErrors = hasOtherErrors || (!isReplaced && left.errors > 0);
    review.passesCeiling = review.passesCeiling || passesCeiling(sightings, before);
    review.entries[name] = std::move(entry);
  }
  std::erase_if(review.entries, [](const auto& entry) { return entry.second.count() == 0; });
  reviews_[model] = std::move(review);
  return hasReplacements && !hasOtherErrors && mode_ == BaselineMode::Use;
}

Baseline Baselines::revised(BaselineFile& file) const {
  Baseline next = file.entries();
  // Entries that this run did not meet go only if their model was looked for, and is no longer there.
  std::erase_if(next, [&](const auto& entries) {
    return targets_.troubles.empty() && targets_.hasSearched(file.modelAt(entries.first)) && file.isGone(entries.first);
  });
  for (const Review& review : reviews_) {
    if (review.file == &file && review.before) {
      next.erase(review.before->first);
    }
  }
  for (const Review& review : reviews_) {
    if (review.file == &file && !review.entries.empty()) {
      next[review.key] = review.entries;
    }
  }
  return next;
}

void Baselines::save(const BaselineFile& file, const Baseline& next, std::string& remarks) {
  const std::string shown = session_.onDisk().shown(file.path());
  const Path path = session_.onDisk().follow(file.path()).path;
  // Another run may have written the file since it was read, so only this run's changes are carried into it.
  const auto lock = attempt("cannot write " + shown,
                            [&] { return system::FolderLock(path.folder(), system::FolderLock::IfTaken::Wait); });
  const Bytes present = system::kindOf(path) ? session_.onDisk().readSettings(path) : Bytes();
  const Baseline theirs = parseBaseline(present.view(), shown);
  const Baseline merged = withChanges(theirs, file.entries(), next);
  const bool differs = merged != theirs || present.view().empty();
  attempt("cannot write " + shown, [&] {
    if (differs && system::replaceFile(path, writeBaseline(merged)) != system::Replaced::Done) {
      throw Failure("it is read-only");
    }
  });
  remarks += fmt::format("{} {}, with {}.\n", differs ? "Wrote" : "Kept", shown,
                         counted(static_cast<std::int64_t>(countEntries(merged)), "entry"));
}

std::size_t Baselines::finish(std::string& remarks) {
  std::size_t stale = 0;
  for (const auto& [path, file] : files_) {
    const Baseline next = revised(*file);
    if (mode_ == BaselineMode::Use) {
      stale += countStaleEntries(file->entries(), next);
      continue;
    }
    save(*file, next, remarks);
  }
  constexpr std::size_t mostLines = 20;
  std::size_t additions = 0;
  std::int64_t refused = 0;
  for (const Review& review : reviews_) {
    for (const std::string& addition : review.additions) {
      remarks += additions++ < mostLines ? fmt::format("  + {}\n", addition) : "";
    }
    if (review.passesCeiling) {
      remarks += fmt::format("{} is further over its budget than the baseline excuses.\n", review.key);
    }
    refused += static_cast<std::int64_t>(review.refusedErrors);
  }
  if (additions > mostLines) {
    remarks += fmt::format("  + {} more; the file's diff shows them all\n", additions - mostLines);
  }
  if (refused > 0) {
    remarks += fmt::format("Did not record {}. Mend {}, or add --excuse-errors.\n", counted(refused, "new error"),
                           refused == 1 ? "it" : "them");
  }
  return stale;
}

}  // namespace neurosis::cli
