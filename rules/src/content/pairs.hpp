// What the rules that search space have in common.
#pragma once

#include "check.hpp"
#include "neurosis/spatial_index.hpp"

namespace neurosis::rules {

/// Duplicates and triangles without area. They have rules of their own, and are in no pair.
inline Selection unpairedTriangles(Context& context) {
  Selection unpaired = context.mesh().degenerateTriangles();
  for (const Repeat& repeat : context.mesh().duplicateTriangles()) {
    unpaired.add(repeat.copy);
  }
  return unpaired;
}

/// Says that a search reached its limit at this record, so that it is never taken for a pass.
inline void reportStoppedSearch(Context& context, Findings& findings, Section section, Index record) {
  findings.report(Subject{section, record}.knownOnlyBy(identityOfName("search limit")), [&] {
    Diagnostic finding = context.about(section, record);
    finding.message = fmt::format("too much is piled up around {} to check it all", context.nameOf(section, record));
    finding.help = fmt::format(
        "if there are surplus copies there, remove them, or else turn this rule off for the model; the search stops "
        "at about {} comparisons for each record",
        SearchLimits{}.testsPerShape);
    return finding;
  });
}

/// Calls `report(item)` for each item, and says in its place among them if the search stopped. The items must be in
/// the order of `recordOf(item)`.
template <typename Items, typename RecordOf, typename Report>
void reportSearch(Context& context, Findings& findings, Section section, std::optional<Index> stoppedAt,
                  const Items& items, const RecordOf& recordOf, const Report& report) {
  const auto rest = stoppedAt ? std::ranges::lower_bound(items, *stoppedAt, {}, recordOf) : items.end();
  std::for_each(items.begin(), rest, report);
  if (stoppedAt) {
    reportStoppedSearch(context, findings, section, *stoppedAt);
  }
  std::for_each(rest, items.end(), report);
}

/// One finding at each later triangle. `describe(pair, finding)` adds the message and the help.
///
/// Which pairs are reported depends on the order of the file, but which triangles are in one does not. So a finding is
/// known by its later triangle, and answers for the earlier ones that have no finding of their own.
template <typename Describe>
void reportPairs(Context& context, Findings& findings, const Pairs& pairs, const Describe& describe) {
  reportSearch(context, findings, Section::Triangles, pairs.stoppedAt, pairs.found, &Pair::later,
               [&](const Pair& pair) {
                 std::vector<Index> companions;
                 for (const Pair& other : std::ranges::equal_range(pairs.leading, pair.later, {}, &Pair::later)) {
                   companions.push_back(other.earlier);
                 }
                 Subject subject = Subject::triangle(pair.later);
                 subject.companions = companions;
                 subject.alsoMarked = {&pair.earlier, 1};
                 findings.report(subject, [&] {
                   Diagnostic finding = context.about(Section::Triangles, pair.later);
                   finding.related = {context.pointTo(Section::Triangles, pair.earlier)};
                   describe(pair, finding);
                   return finding;
                 });
               });
}

}  // namespace neurosis::rules
