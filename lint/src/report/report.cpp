#include "report/report.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace neurosis::cli {
namespace {

void addTo(RuleTally& sum, const RuleTally& tally) {
  sum.errors += tally.errors;
  sum.warnings += tally.warnings;
  sum.notes += tally.notes;
  sum.safeFixes += tally.safeFixes;
  sum.unsafeFixes += tally.unsafeFixes;
}

}  // namespace

RuleTally sumOf(const std::vector<RuleTally>& tallies) {
  RuleTally sum;
  for (const RuleTally& tally : tallies) {
    addTo(sum, tally);
  }
  return sum;
}

RuleTally tallyOf(const std::vector<RuleTally>& tallies, std::size_t rule) {
  const auto tally = std::ranges::find(tallies, rule, &RuleTally::rule);
  return tally == tallies.end() ? RuleTally{rule} : *tally;
}

bool FileReport::fails() const {
  RuleTally sum = sumOf(tallies);
  return std::ranges::any_of(shownLevels, [&](Level level) { return level >= failOn && sum.at(level) > 0; });
}

Rank rankOf(const FileReport& file) {
  const RuleTally sum = sumOf(file.tallies);
  const auto negated = [](std::size_t count) { return -static_cast<std::int64_t>(count); };
  return {{negated(sum.errors), negated(sum.warnings), negated(sum.notes)}, file.path};
}

Totals totalsOf(const Report& report) {
  const std::vector<RuleTally> none(report.rules.size());
  Totals totals{{}, {}, none, none};
  for (const FileReport& file : report.files) {
    totals.filesWithFindings += static_cast<std::size_t>(!file.tallies.empty());
    for (RuleTally tally : file.tallies) {
      addTo(totals.all, tally);
      addTo(totals.byRule[tally.rule], tally);
      for (const Level level : shownLevels) {
        totals.filesByRule[tally.rule].at(level) += tally.at(level) > 0 ? 1 : 0;
      }
    }
    addTo(totals.old, sumOf(file.old));
    totals.excused += sumOf(file.excused).total();
  }
  return totals;
}

std::vector<const ReportedFinding*> listedIn(const FileReport& file, std::size_t limit) {
  std::vector<const ReportedFinding*> listed;
  std::vector<std::size_t> seen;
  for (const bool isOld : {false, true}) {
    for (const ReportedFinding& finding : file.findings) {
      seen.resize(std::max(seen.size(), finding.rule + 1));
      if (finding.isOld == isOld && seen[finding.rule]++ < limit) {
        listed.push_back(&finding);
      }
    }
  }
  return listed;
}

std::size_t countDescribed(std::span<const ReportedFinding* const> findings, std::size_t rule) {
  std::size_t count = 0;
  for (const ReportedFinding* finding : findings) {
    count += finding->rule == rule ? finding->standsFor : 0;
  }
  return count;
}

std::vector<Listed> worstFirst(const Report& report, std::size_t limit) {
  std::vector<Listed> all;
  for (const FileReport& file : report.files) {
    for (const ReportedFinding* finding : listedIn(file, limit)) {
      all.push_back({&file, finding});
    }
  }
  std::ranges::stable_sort(all, std::greater{}, [](const Listed& listed) { return listed.finding->level; });
  return all;
}

std::string describeCut(const Report& report, std::span<const Listed> listed) {
  std::size_t described = 0;
  for (const Listed& each : listed) {
    described += each.finding->standsFor;
  }
  const std::size_t total = totalsOf(report).all.total();
  return described < total ? fmt::format("{} of {} findings are listed, errors first.", described, total) : "";
}

}  // namespace neurosis::cli
