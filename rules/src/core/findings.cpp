#include "core/findings.hpp"

#include <algorithm>
#include <numeric>

namespace neurosis {

Findings::Findings(Context& context, const LintOptions& options, LintResult& result, Judge judge)
    : context_(context),
      options_(options),
      result_(result),
      judge_(std::move(judge)),
      level_(context.settings.level(context.rule)),
      isFormatRule_(allRules()[context.rule]->scope == Rule::Scope::Format),
      firstListed_(result.findings.size()),
      tally_{context.rule},
      excused_{context.rule},
      old_{context.rule} {}

Verdict Findings::judgeOne(const Subject& subject, const Kind& kind, bool isCompanion) {
  const Identity identity = isFormatRule_ ? context_.identifyText() : context_.identify(subject);
  Sighting sighting{tally_.rule, kind.level, identity, subject.amount, kind.isTransient, false, isCompanion};
  if (options_.recordsSightings || !options_.excuses.empty()) {
    sighting.alias = isFormatRule_ ? static_cast<Alias>(identity) : aliasOf(subject, context_.document);
  }
  const Verdict verdict = judge_ ? judge_(sighting) : Verdict{};
  if (options_.recordsSightings && !verdict.isVoid && !verdict.isOnlyWatched) {
    sighting.isExcused = verdict.isExcused;
    result_.sightings.push_back(sighting);
  }
  return verdict;
}

Verdict Findings::judge(const Subject& subject, const Kind& kind) {
  Verdict verdict = judgeOne(subject, kind, false);
  for (const Index record : subject.companions) {
    const Verdict other = judgeOne(
        {.section = subject.section, .record = record, .usesUvs = subject.usesUvs, .usesTexture = subject.usesTexture},
        kind, true);
    verdict.isExcused = verdict.isExcused && other.isExcused;
    verdict.isOld = verdict.isOld && other.isOld;
  }
  return verdict;
}

void Findings::countIn(RuleTally& tally, const Kind& kind) {
  ++tally.at(kind.level);
  if (kind.isTransient) {
    ++tally.transient;
    tally.transientLevel = kind.level;
  }
  if (kind.fix) {
    ++(kind.fix == Safety::Safe ? tally.safeFixes : tally.unsafeFixes);
  }
}

bool Findings::takesPlaceInList(Level level, bool isOld) {
  auto& listed = listed_[isOld ? 1 : 0];
  const auto at = static_cast<std::size_t>(level);
  const bool hasRoom =
      listed[at] < options_.limitAt[at] && std::reduce(listed.begin(), listed.end()) < options_.limitPerRule;
  listed[at] += hasRoom ? 1 : 0;
  return hasRoom;
}

Findings::Handling Findings::count(const Subject& subject, const Kind& kind, const Repairer& repair) {
  const Verdict verdict = judge_ || options_.recordsSightings ? judge(subject, kind) : Verdict{};
  if (verdict.isVoid) {
    return {};
  }
  const bool isShown = !verdict.isOnlyWatched && !verdict.isExcused && (!verdict.isOld || options_.keepsOld);
  if (options_.observe) {
    const bool isSurface = !subject.section && !subject.triangles.empty();
    options_.observe({context_.document, tally_.rule, kind.level, isSurface ? Section::Triangles : subject.section,
                      isSurface ? subject.triangles.front() : subject.record, subject.edges, isShown, kind.fix,
                      repair});
  }
  if (verdict.isExcused || verdict.isOld) {
    countIn(verdict.isExcused ? excused_ : old_, kind);
  }
  if (!isShown) {
    return {};
  }
  countIn(tally_, kind);
  if (kind.fix && kind.fix <= options_.gather) {
    repair(result_.fixes);
  }
  return {verdict.isOld, takesPlaceInList(kind.level, verdict.isOld), tally_.total() <= options_.markedPerRule};
}

Marks& Findings::marksAt(Level level) {
  const auto found = std::ranges::find_if(
      result_.marks, [&](const Marks& marks) { return marks.rule == tally_.rule && marks.level == level; });
  return found == result_.marks.end() ? result_.marks.emplace_back(Marks{tally_.rule, level}) : *found;
}

void Findings::keep(const Subject& subject, const Kind& kind, const Handling& handling, Diagnostic diagnostic) {
  Elements& elements = diagnostic.elements;
  if (subject.hasElements()) {
    elements = {};
    subject.addElementsTo(elements);
  }
  if (handling.isMarked) {
    const auto append = [](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); };
    Marks& marks = marksAt(kind.level);
    ++marks.findings;
    append(marks.elements.textures, elements.textures);
    append(marks.elements.points, elements.points);
    append(marks.elements.triangles, elements.triangles);
    append(marks.elements.edges, elements.edges);
  }
  if (handling.isListed) {
    result_.findings.push_back(
        {tally_.rule, kind.level, kind.fix, std::move(diagnostic), kind.isTransient, handling.isOld});
  }
}

void Findings::listAsOne(const std::function<Diagnostic()>& describe) {
  const bool areAlike =
      excused_.total() == 0 && (old_.total() == 0 || (options_.keepsOld && old_.total() == tally_.total()));
  if (areAlike && result_.findings.size() > firstListed_) {
    result_.findings.resize(firstListed_ + 1);
    result_.findings.back().diagnostic = describe();
    result_.findings.back().standsFor = tally_.total();
    tally_.folded = tally_.total() - 1;
    old_.folded = old_.total() == 0 ? 0 : tally_.folded;
  }
}

void Findings::finish() {
  const auto addTo = [](std::vector<RuleTally>& tallies, const RuleTally& tally) {
    if (tally.total() > 0) {
      tallies.push_back(tally);
    }
  };
  addTo(result_.tallies, tally_);
  addTo(result_.excused, excused_);
  addTo(result_.old, old_);
}

}  // namespace neurosis
