#include "core/run_rule.hpp"

#include <algorithm>

namespace neurosis {

bool Rule::runsOn(const Document& document) const {
  if (scope == Scope::WholeMesh) {
    return explainsBadReferences ? hasEveryRecord(document) : document.isWhole();
  }
  return scope == Scope::Format || document.isModel;
}

bool hasEveryRecord(const Document& document) {
  const auto count = [&](FormatRule rule) { return document.errors[rule].count; };
  return document.isWhole() ||
         document.errors.count() == count(FormatRule::PointReference) + count(FormatRule::TextureIndex);
}

bool canRun(const Context& context) {
  const Rule& rule = *allRules()[context.rule];
  return context.settings.level(context.rule) != Level::Off && rule.runsOn(context.document) &&
         (rule.history != Rule::History::Needed || !context.parents.empty());
}

void runRule(Context& context, Findings& findings) {
  const Rule& rule = *allRules()[context.rule];
  if (rule.scope != Rule::Scope::Format) {
    rule.check(context, findings);
    return;
  }
  const auto formatRule =
      static_cast<FormatRule>(std::ranges::find(formatRuleNames, rule.name) - formatRuleNames.begin());
  const Sink<Diagnostic>& errors = context.document.errors[formatRule];
  if (errors.count > 0 && rule.check) {
    rule.check(context, findings);
    return;
  }
  for (std::size_t index = 0; index < errors.count; ++index) {
    findings.report([&] { return errors.kept.at(index); });
  }
}

void surveyRule(Context& context, const std::function<void(const Sighting&)>& visit) {
  const LintOptions options;
  LintResult unused;
  Findings findings(context, options, unused, [&](const Sighting& sighting) {
    visit(sighting);
    return Verdict{.isVoid = true};
  });
  runRule(context, findings);
}

void addSighting(Excuse& excuse, const Sighting& sighting) {
  if (sighting.amount) {
    excuse.ceilings.emplace_back(sighting.identity, *sighting.amount);
  } else {
    excuse.identities.push_back(sighting.identity);
  }
}

}  // namespace neurosis
