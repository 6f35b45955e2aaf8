#include "core/run_rule.hpp"

#include <algorithm>

namespace neurosis {

bool Rule::runsOn(const Document& document) const {
  return scope == Scope::Format || (scope == Scope::Records ? document.isModel : document.isWhole());
}

bool canRun(const Context& context) {
  return context.settings.level(context.rule) != Level::Off && allRules()[context.rule]->runsOn(context.document);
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
