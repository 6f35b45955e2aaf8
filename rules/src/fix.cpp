// Applying fixes until none is left, without making a model worse.
#include <algorithm>
#include <utility>

#include "neurosis/lint.hpp"
#include "neurosis/preview.hpp"

namespace neurosis {
namespace {

/// Each round exposes a further kind of fault at most: numbering, duplicates, degenerates, winding, unused records.
constexpr int mostRounds = 32;

/// Where fixing with some of the rules ends.
struct Outcome {
  FixResult result;
  bool isWorse = false;
  std::vector<Change> changes{};
};

/// The most errors of each rule that a fixed text may have. A rule that has not been able to run yet has no entry.
class ErrorCeiling {
 public:
  void learn(const LintResult& result) {
    for (std::size_t rule = 0; rule < errors_.size(); ++rule) {
      if (!errors_[rule] && allRules()[rule]->runsOn(result.document)) {
        const auto tally = std::ranges::find(result.tallies, rule, &RuleTally::rule);
        errors_[rule] = tally == result.tallies.end() ? 0 : tally->errors;
      }
    }
  }

  bool isPassedBy(const LintResult& result) const {
    return std::ranges::any_of(result.tallies,
                               [&](const RuleTally& tally) { return tally.errors > errors_[tally.rule]; });
  }

 private:
  std::vector<std::optional<std::size_t>> errors_ = decltype(errors_)(allRules().size());
};

Outcome attempt(std::string_view text, const Settings& settings, Textures& textures, const LintOptions& options,
                bool keepsChanges) {
  Outcome outcome{{nullptr, std::vector<std::size_t>(allRules().size()), {}}, true};
  FixResult& result = outcome.result;
  ErrorCeiling ceiling;
  for (int round = 0; round < mostRounds; ++round) {
    LintResult checked = lint(result.text ? *result.text : text, settings, textures, options);
    ceiling.learn(checked);
    bool gathered = false;
    for (const RuleTally& tally : checked.tallies) {
      result.fixed[tally.rule] += tally.gathered;
      gathered = gathered || tally.gathered > 0;
    }
    if (!gathered) {
      outcome.isWorse = ceiling.isPassedBy(checked);
      result.remaining = std::move(checked);
      break;
    }
    std::vector<Change> changes;
    result.text = std::make_unique<const std::string>(
        rewrite(checked.document, checked.fixes, options.jobs, keepsChanges ? &changes : nullptr));
    outcome.changes = compose(outcome.changes, changes);
  }
  return outcome;
}

/// Takes the rules that had fixes in one by one, and keeps each that does no harm.
Outcome attemptHarmless(std::string_view text, const Settings& settings, Textures& textures, LintOptions options,
                        const std::vector<std::size_t>& candidates, bool keepsChanges) {
  options.withheld.assign(allRules().size(), true);
  Outcome best = attempt(text, settings, textures, options, keepsChanges);
  for (bool grew = true; std::exchange(grew, false);) {
    for (std::size_t rule = 0; rule < candidates.size(); ++rule) {
      if (!options.withheld[rule] || candidates[rule] == 0) {
        continue;
      }
      options.withheld[rule] = false;
      Outcome outcome = attempt(text, settings, textures, options, keepsChanges);
      options.withheld[rule] = outcome.isWorse;
      if (!outcome.isWorse) {
        best = std::move(outcome);
        grew = true;
      }
    }
  }
  return best;
}

FixResult fixAll(std::string_view text, const Settings& settings, Textures& textures, const LintOptions& options,
                 std::vector<Change>* changes) {
  FixResult total{nullptr, std::vector<std::size_t>(allRules().size()), {}};
  // After a partial fix, start again from its result, just as a second run would.
  for (int round = 0; round < mostRounds; ++round) {
    const std::string_view current = total.text ? *total.text : text;
    Outcome outcome = attempt(current, settings, textures, options, changes != nullptr);
    const bool wasWorse = outcome.isWorse;
    if (wasWorse) {
      outcome = attemptHarmless(current, settings, textures, options, outcome.result.fixed, changes != nullptr);
    }
    FixResult& step = outcome.result;
    if (changes != nullptr) {
      *changes = compose(*changes, outcome.changes);
    }
    std::ranges::transform(total.fixed, step.fixed, total.fixed.begin(), std::plus{});
    total.remaining = std::move(step.remaining);
    if (!step.text) {
      break;
    }
    total.text = std::move(step.text);
    if (!wasWorse) {
      break;
    }
  }
  return total;
}

}  // namespace

FixResult fix(std::string_view text, const Settings& settings, Textures& textures, const LintOptions& options) {
  return fixAll(text, settings, textures, options, nullptr);
}

FixPreview previewFixes(std::string_view text, const Settings& settings, Textures& textures,
                        const LintOptions& options) {
  std::vector<Change> changes;
  FixResult result = fixAll(text, settings, textures, options, &changes);
  if (result.text) {
    result.remaining = lint(text, settings, textures, options);
  }
  return {std::move(result.text), std::move(result.fixed), std::move(changes), std::move(result.remaining)};
}

}  // namespace neurosis
