#include "fixing/survey.hpp"

#include <algorithm>
#include <utility>

namespace neurosis {
namespace {

FixStage stageOfFix(std::size_t rule, Safety safety) {
  if (allRules()[rule]->scope == Rule::Scope::Format || allRules()[rule]->findsWreckage) {
    return FixStage::Restore;
  }
  return safety == Safety::Safe ? FixStage::Respell : FixStage::Mesh;
}

bool standsAt(const Observation& finding, const Elements& elements) {
  const PerSection<const std::vector<Index>*> records{{&elements.textures, &elements.points, &elements.triangles}};
  return !finding.section ||
         (!records[*finding.section]->empty() && records[*finding.section]->front() == finding.record);
}

void chooseFix(const Observation& finding, FixStage stage, FixSurvey& survey) {
  if (survey.stage && *survey.stage < stage) {
    return;
  }
  if (survey.stage != stage) {
    survey.stage = stage;
    survey.fixes = {};
    std::ranges::fill(survey.mended, 0);
  }
  finding.repair(survey.fixes);
  ++survey.mended[finding.rule];
}

}  // namespace

bool FixChoice::includes(const Observation& finding) const {
  return finding.isShown && !choosesNone && onlyRule.value_or(finding.rule) == finding.rule &&
         (onlyAt == nullptr || standsAt(finding, *onlyAt)) &&
         (avoided.empty() || overlapOf(finding, avoided) < avoidedFrom);
}

FixSurveyor::FixSurveyor(const Settings& settings, Textures& textures, LintOptions options)
    : settings_(settings),
      textures_(textures),
      options_(std::move(options)),
      upTo_(std::exchange(options_.gather, std::nullopt)) {
  options_.watched.resize(allRules().size());
  for (std::size_t rule = 0; rule < allRules().size(); ++rule) {
    options_.watched[rule] = upTo_ == Safety::Unsafe && isGuarded(rule);
  }
}

FixSurvey FixSurveyor::survey(std::string_view text, const FixChoice& choice, Census* start) const {
  FixSurvey found;
  std::optional<Census::Matcher> known;
  if (start != nullptr) {
    known.emplace(*start);
  }
  LintOptions options = options_;
  options.observe = [&](const Observation& finding) {
    found.census.add(finding);
    if (!finding.fix || finding.fix > upTo_) {
      return;
    }
    const FixStage stage = stageOfFix(finding.rule, *finding.fix);
    const bool isInTurn = !known || stage == FixStage::Mesh;
    if (isInTurn && (choice.includes(finding) || (known && isGuarded(finding.rule) && !known->take(finding)))) {
      chooseFix(finding, stage, found);
    } else if (finding.isShown) {
      found.isComplete = false;
    }
  };
  found.result = lint(text, settings_, textures_, options);
  return found;
}

}  // namespace neurosis
