#include "commands/baselines.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "config/baseline_edits.hpp"
#include "neurosis/text.hpp"

namespace neurosis::cli {
namespace {

/// The file holds something else in the model's place.
bool isStandIn(const Document& document) {
  return document.errors[FormatRule::LfsPointer].count + document.errors[FormatRule::MergeConflict].count > 0;
}

/// Whether the rule may have findings that this run could not see.
bool mayHaveMissed(std::size_t rule, const Analysis& analysis, const RuleChoices& choices) {
  const LintResult& result = analysis.result;
  const auto tally = std::ranges::find(result.tallies, rule, &RuleTally::rule);
  const bool isHeldBack = analysis.settings.level(rule) != Level::Off && !result.ran[rule];
  return isStandIn(result.document) || isHeldBack || choices.turnOff(rule) ||
         (tally != result.tallies.end() && tally->transient > 0);
}

std::string describeAdditions(const Baseline& before, const Baseline& after) {
  constexpr std::size_t mostLines = 20;
  const std::vector<Addition> additions = additionsIn(before, after);
  std::string text;
  for (const Addition& addition : std::span(additions).first(std::min(additions.size(), mostLines))) {
    text += fmt::format("  + {}: {} {}\n", printable(addition.model), addition.findings, printable(addition.rule));
  }
  if (additions.size() > mostLines) {
    text += fmt::format("  + {} more; the file's diff shows them all\n", additions.size() - mostLines);
  }
  return text;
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
    if (!file || !files_.emplace(file->path(), file).second) {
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
  const std::string likeness = updates && !all.empty() ? Likeness::of(analysis.result.document).text() : "";
  bool hasReplacements = false;
  for (std::size_t rule = 0; rule < allRules().size(); ++rule) {
    const std::string name(allRules()[rule]->name);
    const auto sightings = std::ranges::equal_range(all, rule, {}, &Sighting::rule);
    if (sightings.empty() && !review.entries.contains(name)) {
      continue;
    }
    BaselineEntry& entry = review.entries[name];
    const std::size_t recorded = entry.findings.size();
    entry =
        revisedEntry(entry, sightings, {.upgrades = updates, .keepsUnseen = mayHaveMissed(rule, analysis, choices)});
    if (!likeness.empty() && entry.anyUpTo == 0) {
      entry.likeness = likeness;
    }
    if (entry.count() == 0) {
      review.entries.erase(name);
    }
    const auto isRefused = [](const Sighting& sighting) { return !sighting.isExcused && !sighting.isTransient; };
    const std::size_t refused = std::ranges::count_if(sightings, isRefused);
    review.refusedErrors += updates && !isStandIn(analysis.result.document) ? refused : 0;
    hasReplacements = hasReplacements ||
                      (refused > 0 && sightings.size() <= recorded && allRules()[rule]->scope != Rule::Scope::Format);
  }
  reviews_[model] = std::move(review);
  return hasReplacements && mode_ == BaselineMode::Use;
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
      stale += countChangedEntries(file->entries(), next);
      continue;
    }
    save(*file, next, remarks);
    // A renamed model's entries are no addition.
    Baseline before;
    for (const Review& review : reviews_) {
      if (review.file == file && review.before) {
        before[review.key] = review.before->second;
      }
    }
    before.insert(file->entries().begin(), file->entries().end());
    remarks += describeAdditions(before, next);
  }
  std::int64_t refused = 0;
  for (const Review& review : reviews_) {
    refused += static_cast<std::int64_t>(review.refusedErrors);
  }
  if (refused > 0) {
    remarks += fmt::format("Did not record {}. Mend {}, or add --excuse-errors.\n", counted(refused, "new error"),
                           refused == 1 ? "it" : "them");
  }
  return stale;
}

}  // namespace neurosis::cli
