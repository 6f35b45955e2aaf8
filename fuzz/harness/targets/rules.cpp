// Every rule, under any settings.
#include <algorithm>

#include "harness/oracles/naive_space.hpp"
#include "harness/oracles/project.hpp"
#include "harness/oracles/promise.hpp"
#include "harness/oracles/results.hpp"
#include "harness/seeds/seeds.hpp"

namespace neurosis::harness {
namespace {

/// The naive count takes quadratic time.
constexpr std::size_t mostNaiveRecords = 300;

void requireSoundFindings(const LintResult& result, const Settings& settings) {
  std::vector<std::size_t> listed(allRules().size());
  for (const Finding& finding : result.findings) {
    requireSound(finding.diagnostic, result.document);
    const Rule& rule = *allRules()[finding.rule];
    require(settings.level(finding.rule) != Level::Off, "a rule that is off finds nothing", rule.name);
    require(!finding.fix || !rule.fix.empty(), "a rule with a fix describes it", rule.name);
    listed[finding.rule] += finding.standsFor;
  }
  std::size_t formatErrors = 0;
  for (std::size_t rule = 0; rule < listed.size(); ++rule) {
    require(listed[rule] == tallyOf(result, rule).total(), "without a limit all is listed", allRules()[rule]->name);
    formatErrors += allRules()[rule]->scope == Rule::Scope::Format ? listed[rule] : 0;
  }
  require(formatErrors == result.document.errors.count(), "each of the reader's errors is a finding");
}

void requireFirstFindings(const LintResult& all, const LintResult& some, std::size_t limit) {
  require(same(all.tallies, some.tallies), "a limit changes no count");
  std::vector<std::size_t> seen(allRules().size());
  auto next = some.findings.begin();
  for (const Finding& finding : all.findings) {
    if (seen[finding.rule]++ < limit) {
      require(next != some.findings.end() && same(finding.diagnostic, next->diagnostic),
              "a limit keeps the first findings by position", allRules()[finding.rule]->name);
      ++next;
    }
  }
  require(next == some.findings.end(), "no more is listed than the limit allows");
}

void requireNaiveCounts(const LintResult& result, const Settings& settings, Textures& textures) {
  const Model& model = result.document.model;
  std::map<std::string_view, CountRange> counts = countNaively(model);
  counts.merge(countInSpaceNaively(model, naiveTolerance(model), settings, textures));
  for (const auto& [name, range] : counts) {
    const std::size_t rule = findRule(name).value();
    const std::size_t count = tallyOf(result, rule).total();
    require(!result.ran[rule] || (count >= range.least && count <= range.most),
            "a mesh rule counts what its definition says", name);
  }
}

void fuzzRules(std::string_view input) {
  Choices choices = choicesFor(input);
  const Settings settings = anySettings(choices);
  MadeUpTextures textures;
  const LintResult all = lint(input, settings, textures);
  requireSoundFindings(all, settings);
  const std::size_t limit = choices.below(4);
  requireFirstFindings(all, lint(input, settings, textures, {.limitPerRule = limit, .jobs = 2}), limit);
  const Model& model = all.document.model;
  if (all.document.isWhole() && model.points.size() + model.triangles.size() <= mostNaiveRecords) {
    requireNaiveCounts(all, settings, textures);
  }
}

}  // namespace

constexpr Target rulesTarget{"rules", fuzzRules, varyModel};

}  // namespace neurosis::harness
