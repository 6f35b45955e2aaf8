// Applying fixes until none is left, without making a model worse.
//
// A round checks the text and rewrites it. An attempt is the rounds that mend some findings and what that leaves
// behind; it is kept only if its result is no worse than its start.
#include <algorithm>
#include <utility>

#include "fixing/survey.hpp"
#include "neurosis/lint.hpp"
#include "neurosis/preview.hpp"

namespace neurosis {
namespace {

/// Of one attempt, and of the attempts that are kept. Few are needed, since each exposes another kind of fault:
/// numbering, duplicates, degenerates, winding, unused records.
constexpr int mostRounds = 32;
/// How often an attempt is made again without the fixes near the harm that it did.
constexpr int mostRetries = 3;

/// A text that fixes have made from an earlier one.
struct FixedText {
  std::unique_ptr<const std::string> text{};
  std::vector<std::size_t> fixed = std::vector<std::size_t>(allRules().size());
  std::vector<Change> changes{};

  void append(FixedText later) {
    text = std::move(later.text);
    std::ranges::transform(fixed, later.fixed, fixed.begin(), std::plus{});
    changes = changes.empty() ? std::move(later.changes) : compose(changes, later.changes);
  }
};

struct FixAttempt {
  FixedText made;
  /// Of the new text.
  FixSurvey survey;
  bool isBetter = false;
  /// Where it is worse.
  std::set<Point> harmed{};
};

bool hasGotWorse(std::size_t rule, FixStage stage, const Census& before, const Census& after) {
  if (stage == FixStage::Restore) {
    return allRules()[rule]->scope == Rule::Scope::Format && after.exceeds(before, rule);
  }
  return stage == FixStage::Mesh ? after.exceeds(before, rule) : after.showsMoreErrors(before, rule);
}

/// The fixes up to this safety were tried, so the findings that are left no longer offer them.
void withdrawFixes(LintResult& result, std::optional<Safety> upTo) {
  for (Finding& finding : result.findings) {
    finding.fix = finding.fix > upTo ? finding.fix : std::nullopt;
  }
  for (RuleTally& tally : result.tallies) {
    tally.safeFixes = upTo ? 0 : tally.safeFixes;
    tally.unsafeFixes = upTo == Safety::Unsafe ? 0 : tally.unsafeFixes;
  }
}

class Fixer {
 public:
  Fixer(std::string_view text, const Settings& settings, Textures& textures, const LintOptions& options, bool isPreview)
      : given_(text), surveyor_(settings, textures, options), jobs_(options.jobs), isPreview_(isPreview) {}

  FixResult fixAll() {
    run();
    LintResult remaining = last_ ? std::move(*last_) : surveyor_.survey(text()).result;
    withdrawFixes(remaining, surveyor_.upTo());
    return {std::move(done_.text), std::move(done_.fixed), std::move(remaining)};
  }

  FixPreview previewAll() {
    run();
    return preview(original_ ? std::move(*original_) : std::move(last_).value());
  }

  FixPreview previewOnly(const FixChoice& choice) {
    FixSurvey start = surveyor_.survey(given_, choice);
    if (!start.stage) {
      return preview(std::move(start.result));
    }
    if (FixAttempt tried = attempt(std::move(start), choice); tried.isBetter) {
      done_ = std::move(tried.made);
    }
    return preview(std::move(original_).value());
  }

 private:
  std::string_view text() const { return done_.text ? *done_.text : given_; }

  FixPreview preview(LintResult original) {
    return {std::move(done_.text), std::move(done_.fixed), std::move(done_.changes), std::move(original)};
  }

  void run() {
    FixSurvey current = surveyor_.survey(text());
    // After each success everything is tried afresh, just as a second run would.
    for (int step = 0; step < mostRounds && current.stage; ++step) {
      std::optional<FixAttempt> success = improve(std::move(current));
      if (!success) {
        return;
      }
      done_.append(std::move(success->made));
      current = success->survey.isComplete ? std::move(success->survey) : surveyor_.survey(text());
    }
    last_ = std::move(current.result);
  }

  /// Tries all fixes together, and failing that each rule's by themselves.
  std::optional<FixAttempt> improve(FixSurvey start) {
    std::vector<std::size_t> offering;
    for (const RuleTally& tally : start.result.tallies) {
      if (tally.safeFixes > 0 || (tally.unsafeFixes > 0 && surveyor_.upTo() == Safety::Unsafe)) {
        offering.push_back(tally.rule);
      }
    }
    std::optional<FixAttempt> success = attemptAvoidingHarm(std::move(start), {});
    for (std::size_t next = 0; !success && offering.size() > 1 && next < offering.size(); ++next) {
      const FixChoice choice{offering[next]};
      success = attemptAvoidingHarm(surveyor_.survey(text(), choice), choice);
    }
    return success;
  }

  std::optional<FixAttempt> attemptAvoidingHarm(FixSurvey start, FixChoice choice) {
    last_.reset();
    for (int retry = 0; start.stage; ++retry) {
      const std::size_t avoided = choice.avoided.size();
      FixAttempt tried = attempt(std::move(start), choice);
      if (tried.isBetter) {
        return tried;
      }
      choice.avoided.merge(tried.harmed);
      const bool isSameHarm = choice.avoided.size() == avoided;
      if (retry == mostRetries || choice.avoided.empty() || (isSameHarm && choice.avoidedFrom == PlaceOverlap::Some)) {
        return std::nullopt;
      }
      // First the findings within the harm are left, then also those that touch it.
      choice.avoidedFrom = retry == 0 ? PlaceOverlap::All : PlaceOverlap::Some;
      // Frees its text and model before the next is read.
      tried = {};
      start = surveyor_.survey(text(), choice);
    }
    last_ = std::move(start.result);
    return std::nullopt;
  }

  FixAttempt attempt(FixSurvey start, const FixChoice& choice) {
    Census before = std::exchange(start.census, {});
    const FixStage stage = start.stage.value();
    FixAttempt tried{apply(std::move(start)), {}};
    // A record's position means another record once the text has changed, so one finding is chosen only once.
    const FixChoice later = choice.onlyAt != nullptr ? FixChoice{.choosesNone = true} : choice;
    tried.survey = stage == FixStage::Mesh ? surveyor_.survey(*tried.made.text, later, &before)
                                           : surveyor_.survey(*tried.made.text);
    for (int round = 1; stage == FixStage::Mesh && round < mostRounds && tried.survey.stage; ++round) {
      tried.made.append(apply(std::move(tried.survey)));
      tried.survey = surveyor_.survey(*tried.made.text, later, &before);
    }

    const Census& after = tried.survey.census;
    bool isWorse = false;
    bool hasGained = stage == FixStage::Restore && *tried.made.text != text();
    for (std::size_t rule = 0; rule < allRules().size(); ++rule) {
      isWorse = isWorse || hasGotWorse(rule, stage, before, after);
      hasGained = hasGained || (tried.made.fixed[rule] > 0 && after.total(rule) < before.total(rule));
    }
    tried.isBetter = hasGained && !isWorse;
    if (isWorse && stage == FixStage::Mesh) {
      tried.harmed = after.placesOfExcess(before, tried.survey.result.document);
    }
    return tried;
  }

  /// Takes the survey by value, so that its document is freed before the next is read.
  FixedText apply(FixSurvey checked) {
    FixedText made{nullptr, std::move(checked.mended)};
    made.text = std::make_unique<const std::string>(
        rewrite(checked.result.document, checked.fixes, jobs_, isPreview_ ? &made.changes : nullptr));
    if (isPreview_ && !original_) {
      original_ = std::move(checked.result);
    }
    return made;
  }

  std::string_view given_;
  FixSurveyor surveyor_;
  unsigned jobs_;
  bool isPreview_;
  FixedText done_;
  /// The check of the final text, if that is still at hand.
  std::optional<LintResult> last_;
  /// For a preview: the check of the given text, once that has been rewritten.
  std::optional<LintResult> original_;
};

}  // namespace

FixResult fix(std::string_view text, const Settings& settings, Textures& textures, const LintOptions& options) {
  return Fixer(text, settings, textures, options, false).fixAll();
}

FixPreview previewFixes(std::string_view text, const Settings& settings, Textures& textures,
                        const LintOptions& options) {
  return Fixer(text, settings, textures, options, true).previewAll();
}

FixPreview previewFix(std::string_view text, const Settings& settings, Textures& textures, LintOptions options,
                      const Finding& finding) {
  options.gather = finding.fix;
  const FixChoice choice{finding.rule, finding.standsFor > 1 ? nullptr : &finding.diagnostic.elements};
  return Fixer(text, settings, textures, options, true).previewOnly(choice);
}

}  // namespace neurosis
