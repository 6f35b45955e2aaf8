#include "neurosis/lint.hpp"

#include <algorithm>
#include <list>

#include "core/parent.hpp"
#include "core/run_rule.hpp"

namespace neurosis {
namespace {

bool lacksDiagnostics(const Document& document, std::size_t limit) {
  for (std::size_t rule = 0; rule < formatRuleNames.size(); ++rule) {
    const Sink<Diagnostic>& errors = document.errors[static_cast<FormatRule>(rule)];
    if (errors.limit < std::min(errors.count, limit)) {
      return true;
    }
  }
  return false;
}

/// Decides, for one rule, which findings the baseline excuses.
class Excuser {
 public:
  Excuser(const Excuse& excuse, Context& context)
      : excuse_(excuse), context_(context), known_(excuse), aliases_(excuse.aliases) {
    std::ranges::sort(aliases_);
    std::size_t lasting = 0;
    if (excuse.anyUpTo > 0) {
      surveyRule(context,
                 [&](const Sighting& sighting) { lasting += sighting.isTransient || sighting.isCompanion ? 0 : 1; });
    }
    excusesAll_ = excuse.anyUpTo > 0 && lasting <= excuse.anyUpTo;
  }

  bool excuses(const Sighting& sighting) {
    return !sighting.isTransient && (excusesAll_ || known_.take(sighting.identity, sighting.amount) ||
                                     takeByAlias(sighting) || sighting.level <= excuse_.allUpTo);
  }

 private:
  bool takeByAlias(const Sighting& sighting) {
    const auto known = std::ranges::lower_bound(aliases_, std::pair(sighting.alias, Identity{0}));
    if (known == aliases_.end() || known->first != sighting.alias) {
      return false;
    }
    // A point that is inserted before an excused one gets its number, and must not get its excuse.
    if (!vanished_) {
      vanished_.emplace(excuse_);
      surveyRule(context_, [&](const Sighting& present) { vanished_->take(present.identity, present.amount); });
    }
    return vanished_->take(known->second, sighting.amount);
  }

  const Excuse& excuse_;
  Context& context_;
  KnownFindings known_;
  /// The known findings that no present one has the identity of. Worked out when an alias is first needed.
  std::optional<KnownFindings> vanished_;
  std::vector<std::pair<Alias, Identity>> aliases_;
  bool excusesAll_;
};

/// Runs the rules on one document.
class Linter {
 public:
  Linter(LintResult& result, const Settings& settings, Textures& textures, const LintOptions& options)
      : options_(options),
        result_(result),
        context_{result.document, result.document.model, settings, textures, options.jobs} {
    for (const EarlierVersion& version : options.earlier) {
      parents_.emplace_back(version, context_);
      if (version.wasChecked) {
        checkedParents_.push_back(&parents_.back());
      }
      if (version.document.isWhole()) {
        context_.parents.push_back(&parents_.back());
      }
    }
  }

  void run() {
    for (; context_.rule < allRules().size(); ++context_.rule) {
      const Rule& rule = *allRules()[context_.rule];
      const bool isQuieted = isWrecked_ && rule.scope == Rule::Scope::WholeMesh;
      result_.ran.push_back(canRun(context_) && !isQuieted);
      if (result_.ran.back()) {
        runOne();
      } else if (context_.rule < options_.watched.size() && options_.watched[context_.rule] && !isQuieted &&
                 rule.runsOn(context_.document)) {
        Findings findings(context_, options_, result_, [](const Sighting&) { return Verdict{.isOnlyWatched = true}; });
        runRule(context_, findings);
      }
    }
  }

 private:
  const Excuse* excuseOfRule() const {
    const std::string_view name = allRules()[context_.rule]->name;
    if (context_.rule >= options_.excuses.size() ||
        std::ranges::any_of(standInRules, [&](FormatRule rule) { return nameOf(rule) == name; })) {
      return nullptr;
    }
    const Excuse& excuse = options_.excuses[context_.rule];
    const bool isEmpty =
        excuse.identities.empty() && excuse.ceilings.empty() && excuse.anyUpTo == 0 && excuse.allUpTo == Level::Off;
    return isEmpty ? nullptr : &excuse;
  }

  bool isOld(const Sighting& sighting) {
    // An error in the checkout or the commit must be mended, however long it has been there.
    if (sighting.isTransient && sighting.level == Level::Error) {
      return false;
    }
    // Every parent is asked, or two that share a finding would answer for two.
    bool isInAny = false;
    for (Parent* parent : checkedParents_) {
      isInAny = parent->takeFinding(sighting) || isInAny;
    }
    return isInAny;
  }

  void runOne() {
    std::optional<Excuser> excuser;
    if (const Excuse* excuse = excuseOfRule()) {
      excuser.emplace(*excuse, context_);
    }
    Judge judge;
    if (excuser || !parents_.empty()) {
      judge = [&](const Sighting& sighting) { return Verdict{excuser && excuser->excuses(sighting), isOld(sighting)}; };
    }
    Findings findings(context_, options_, result_, std::move(judge));
    if (isWrecked_) {
      findings.withholdUnsafeFixes();
    }
    runRule(context_, findings);
    findings.finish();
    isWrecked_ = isWrecked_ || (allRules()[context_.rule]->findsWreckage && findings.tally().errors > 0);
  }

  const LintOptions& options_;
  LintResult& result_;
  Context context_;
  std::list<Parent> parents_;
  std::vector<Parent*> checkedParents_;
  bool isWrecked_ = false;
};

}  // namespace

ReadOptions readOptionsFor(const LintOptions& options) {
  // The fixes of counts and numbering need the few errors of those rules, whatever is listed.
  return {.limitPerRule = std::max({options.limitPerRule, options.markedPerRule, allSections.size()}),
          .jobs = options.jobs};
}

LintResult lint(std::string_view text, const Settings& settings, Textures& textures, const LintOptions& options) {
  return lint(read(text, readOptionsFor(options)), settings, textures, options);
}

LintResult lint(Document document, const Settings& settings, Textures& textures, const LintOptions& options) {
  if (const ReadOptions needed = readOptionsFor(options); lacksDiagnostics(document, needed.limitPerRule)) {
    document = read(document.text, needed);
  }
  LintResult result{std::move(document)};
  Linter(result, settings, textures, options).run();
  std::ranges::stable_sort(result.findings, {}, [](const Finding& finding) { return finding.diagnostic.span.begin; });
  return result;
}

}  // namespace neurosis
