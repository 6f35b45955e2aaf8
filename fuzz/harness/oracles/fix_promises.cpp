#include "harness/oracles/fix_promises.hpp"

#include <algorithm>
#include <utility>

#include "harness/oracles/apply_patch.hpp"
#include "harness/oracles/project.hpp"
#include "harness/oracles/promise.hpp"
#include "harness/oracles/results.hpp"
#include "harness/oracles/same_look.hpp"
#include "neurosis/preview.hpp"
#include "neurosis/text.hpp"

namespace neurosis::harness {
namespace {

std::string layoutOf(std::string_view text) {
  std::string layout(text);
  std::erase_if(layout, [](char byte) { return !isBlank(byte) && !isLineEnd(byte); });
  return layout;
}

bool isLeftOf(std::string_view part, std::string_view whole) {
  for (const char byte : whole) {
    part.remove_prefix(part.starts_with(byte) ? 1 : 0);
  }
  return part.empty();
}

/// The text less all that a safe fix may change: the mark, commas, letter case, counts and the triangles' numbers.
std::string beyondSafeFixes(std::string_view text, const Document& lines) {
  std::string kept;
  std::size_t at = text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
  const Column<Offset>& triangles = lines.sections[Section::Triangles].lines;
  for (; at < text.size(); at = nextLine(text, at)) {
    std::string_view line = text.substr(at, nextLine(text, at) - at);
    const auto startsHere = [&](Offset offset) { return offset >= at && offset < at + line.size(); };
    if (lines.countsLine && startsHere(*lines.countsLine)) {
      continue;
    }
    if (std::ranges::any_of(triangles, startsHere)) {
      takeField(line);
    }
    kept += line;
  }
  std::ranges::replace(kept, ',', '.');
  return asciiLower(kept);
}

/// By rule, how many findings were fixed.
class MadeFixes {
 public:
  explicit MadeFixes(const std::vector<std::size_t>& fixed) : fixed_(fixed) {}

  bool has(std::string_view rule) const { return fixed_[findRule(rule).value()] > 0; }
  /// Then the mesh is another one, and what was found in it before does not count.
  bool restoreMesh() const {
    const auto isRestoring = [&](const Rule* rule) { return rule->findsWreckage && has(rule->name); };
    return has("index-order") || has("syntax") || std::ranges::any_of(allRules(), isRestoring);
  }

 private:
  const std::vector<std::size_t>& fixed_;
};

/// Whatever fixes they offer.
bool sameFindings(std::vector<RuleTally> left, std::vector<RuleTally> right) {
  for (std::vector<RuleTally>* tallies : {&left, &right}) {
    for (RuleTally& tally : *tallies) {
      tally.safeFixes = tally.unsafeFixes = 0;
    }
  }
  return same(left, right);
}

/// The default rules, `hole` and `non-manifold-edge`, whether the project has them on or off.
void requireMeshNoWorse(std::string_view before, std::string_view after, Settings settings) {
  for (std::size_t rule = 0; rule < allRules().size(); ++rule) {
    const std::string_view name = allRules()[rule]->name;
    const bool counts = Settings().level(rule) != Level::Off || name == "hole" || name == "non-manifold-edge";
    settings.setLevel(rule, counts ? Level::Note : Level::Off);
  }
  MadeUpTextures textures;
  const LintResult old = lint(before, settings, textures, {.limitPerRule = 0});
  for (const RuleTally& tally : lint(after, settings, textures, {.limitPerRule = 0}).tallies) {
    require(tally.total() <= tallyOf(old, tally.rule).total(), "a fix to the mesh leaves no more findings",
            allRules()[tally.rule]->name);
  }
}

void requireNoWorse(const LintResult& before, const LintResult& after, const Settings& settings, MadeFixes made) {
  for (const RuleTally& tally : after.tallies) {
    const Rule& rule = *allRules()[tally.rule];
    const bool isComparable = rule.scope == Rule::Scope::Format || (before.ran[tally.rule] && !made.restoreMesh());
    require(!isComparable || tally.errors <= tallyOf(before, tally.rule).errors, "fixing adds no error", rule.name);
  }
  if (!before.document.sections[Section::Points].inOrder && after.document.sections[Section::Points].inOrder) {
    require(tallyOf(after, findRule("index-order").value()).errors == 0 &&
                !after.document.sections[Section::Points].countDiffers,
            "renumbering is never half made");
  }
  if (before.document.isWhole() && !made.restoreMesh()) {
    requireMeshNoWorse(before.document.text, after.document.text, settings);
    requireSameLook(before.document.model, after.document.model,
                    made.has("degenerate-triangle") || made.has("duplicate-point"));
  }
}

void requireKept(const Document& before, const Document& after, Safety safety, MadeFixes made) {
  const bool keepsRecords = std::ranges::all_of(
      allSections, [&](Section section) { return after.model.count(section) >= before.model.count(section); });
  // Joining two models moves lines.
  if (!made.has("syntax")) {
    require(isLeftOf(layoutOf(after.text), layoutOf(before.text)), "fixing changes no blank or line ending");
    require(!keepsRecords || layoutOf(after.text) == layoutOf(before.text), "only a record's removal takes a line");
  }
  if (safety == Safety::Safe) {
    require(keepsRecords, "safe fixes remove no record");
    require(beyondSafeFixes(before.text, before) == beyondSafeFixes(after.text, after), "safe fixes keep other bytes");
  }
}

/// The first finding of each rule that offers a fix, as an editor would mend it.
void requireSingleFixes(std::string_view text, const Settings& settings) {
  MadeUpTextures textures;
  const LintResult before = lint(text, settings, textures, {.limitPerRule = 1});
  for (const Finding& finding : before.findings) {
    const FixPreview preview = finding.fix ? previewFix(text, settings, textures, {}, finding) : FixPreview();
    if (preview.text) {
      require(preview.fixed[finding.rule] > 0, "the fix of a finding mends it");
      requireChangesLead(text, *preview.text, preview.changes);
      requireNoWorse(before, lint(*preview.text, settings, textures), settings, MadeFixes(preview.fixed));
    }
  }
}

/// Needs a text without format errors, which are always new.
void requireKnownFindingsStay(const Document& document, const Settings& settings) {
  MadeUpTextures textures;
  std::vector<Excuse> excuses(allRules().size());
  // Excusing an edit's error lets the rules run that it kept quiet.
  for (bool grows = true; std::exchange(grows, false);) {
    const LintResult known = lint(document.text, settings, textures, {.excuses = excuses, .recordsSightings = true});
    for (const Sighting& sighting : known.sightings) {
      if (!sighting.isExcused && !sighting.isTransient && !sighting.amount) {
        excuses[sighting.rule].identities.push_back(sighting.identity);
        grows = true;
      }
    }
  }
  require(!fix(document.text, settings, textures, {.gather = Safety::Unsafe, .excuses = excuses}).text,
          "excused findings are not fixed");
  const std::array earlier{EarlierVersion{document, settings, textures}};
  require(!fix(document.text, settings, textures, {.gather = Safety::Unsafe, .earlier = earlier}).text,
          "old findings are not fixed");
}

}  // namespace

std::string requireFixPromises(std::string_view text, const Settings& settings, Safety safety) {
  MadeUpTextures textures;
  const LintOptions options{.limitPerRule = 0, .gather = safety};
  const FixResult fixed = fix(text, settings, textures, options);
  const LintResult before = lint(text, settings, textures, {.limitPerRule = 0});
  const bool countsFixes = std::ranges::any_of(fixed.fixed, [](std::size_t count) { return count > 0; });
  require(countsFixes == (fixed.text != nullptr), "fixes are counted if they are made");
  if (!fixed.text) {
    require(sameFindings(fixed.remaining.tallies, before.tallies), "without a fix all findings remain");
    return std::string(text);
  }
  require(*fixed.text != text, "a fix changes something");
  const ExactText fixedText(*fixed.text);
  require(!fix(fixedText.view(), settings, textures, options).text, "a second run changes nothing");
  const LintResult after = lint(fixedText.view(), settings, textures, {.limitPerRule = 0});
  require(sameFindings(fixed.remaining.tallies, after.tallies), "what remains is what a new check finds");
  requireNoWorse(before, after, settings, MadeFixes(fixed.fixed));
  requireKept(before.document, after.document, safety, MadeFixes(fixed.fixed));
  const FixPreview preview = previewFixes(text, settings, textures, options);
  require(preview.text && *preview.text == *fixed.text && preview.fixed == fixed.fixed, "a preview shows what is done");
  require(same(preview.original.tallies, before.tallies), "a preview reports the text as it is");
  requireChangesLead(text, *fixed.text, preview.changes);
  requireSingleFixes(text, settings);
  if (before.document.errors.empty()) {
    requireKnownFindingsStay(before.document, settings);
  }
  return *fixed.text;
}

void requireLossStaysSeen(std::string_view text, const Settings& settings, std::size_t line) {
  std::vector<std::size_t> starts;
  for (std::size_t at = 0; at < text.size(); at = nextLine(text, at)) {
    if (!lineAt(text, at).empty()) {
      starts.push_back(at);
    }
  }
  const std::size_t lost = starts[line % starts.size()];
  const ExactText shorter(std::string(text).erase(lost, lineEnd(text, lost) - lost));
  MadeUpTextures textures;
  const FixResult fixed = fix(shorter.view(), settings, textures, {.limitPerRule = 0, .gather = Safety::Safe});
  require(!fixed.remaining.document.errors.empty(), "safe fixes hide no lost line", lineAt(text, lost));
}

}  // namespace neurosis::harness
