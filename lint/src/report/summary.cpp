#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "neurosis/text.hpp"
#include "report/formats.hpp"
#include "report/hints.hpp"
#include "report/prose.hpp"

namespace neurosis::cli {
namespace {

std::string amount(std::size_t count, std::string_view noun) {
  return counted(static_cast<std::int64_t>(count), noun);
}

Level worstLevel(const RuleTally& tally) {
  if (tally.errors > 0) {
    return Level::Error;
  }
  return tally.warnings > 0 ? Level::Warning : Level::Note;
}

/// Findings that are told as one, as in a model that lists every face twice, are one thing to act on.
std::vector<RuleTally> asTold(std::vector<RuleTally> tallies) {
  for (RuleTally& tally : tallies) {
    if (tally.folded > 0) {
      tally.at(worstLevel(tally)) -= tally.folded;
      tally.unsafeFixes = std::min<std::size_t>(tally.unsafeFixes, 1);
    }
  }
  return tallies;
}

Totals totalsAsTold(const Report& report) {
  Totals totals = totalsOf(report);
  for (const FileReport& file : report.files) {
    for (const RuleTally& tally : file.tallies) {
      totals.all.at(worstLevel(tally)) -= tally.folded;
      totals.byRule[tally.rule].at(worstLevel(tally)) -= tally.folded;
    }
    for (const RuleTally& tally : file.old) {
      totals.old.at(worstLevel(tally)) -= tally.folded;
    }
  }
  return totals;
}

std::string describeFixed(const Report& report) {
  std::vector<std::string> parts;
  for (std::size_t rule = 0; rule < report.fixed.size(); ++rule) {
    if (report.fixed[rule] > 0) {
      parts.push_back(fmt::format("{} {}", report.fixed[rule], report.rules[rule].name));
    }
  }
  const bool isApplied = report.fixing == Fixing::Apply;
  if (parts.empty()) {
    return isApplied ? "Fixed nothing.\n" : "Would fix nothing.\n";
  }
  return fmt::format("{} {} in {}: {}.\n", isApplied ? "Fixed" : "Would fix",
                     amount(std::reduce(report.fixed.begin(), report.fixed.end()), "finding"),
                     amount(report.fixedFiles, "file"), fmt::join(parts, ", "));
}

/// Offers the fixes of the new findings, since old ones take another command.
std::string describeFixes(const Report& report) {
  RuleTally offered;
  std::vector<const FileReport*> withSafeFixes;
  std::vector<const FileReport*> withAnyFixes;
  for (const FileReport& file : report.files) {
    const RuleTally all = sumOf(asTold(file.tallies));
    const RuleTally old = report.listsOld ? sumOf(asTold(file.old)) : RuleTally();
    offered.safeFixes += all.safeFixes - old.safeFixes;
    offered.unsafeFixes += all.unsafeFixes - old.unsafeFixes;
    if (all.safeFixes > old.safeFixes) {
      withSafeFixes.push_back(&file);
    }
    if (all.safeFixes > old.safeFixes || all.unsafeFixes > old.unsafeFixes) {
      withAnyFixes.push_back(&file);
    }
  }
  std::string text = report.fixing == Fixing::None ? "" : describeFixed(report);
  if (report.fixing == Fixing::None && offered.safeFixes > 0) {
    text += fmt::format("To fix {}: {}\n", amount(offered.safeFixes, "finding"),
                        fixCommand(report, Safety::Safe, false, withSafeFixes));
  }
  if (!report.withUnsafeFixes && offered.unsafeFixes > 0) {
    const std::string findings =
        text.empty() ? amount(offered.unsafeFixes, "finding") : fmt::format("{} more", offered.unsafeFixes);
    text += fmt::format("To fix {}{}: {}\n", findings,
                        report.invocation.readsStandardInput ? "" : " (add --diff to look first)",
                        fixCommand(report, Safety::Unsafe, false, withAnyFixes));
  }
  return report.listsOld && !text.empty()
             ? text + "Then `git add` the result, since the commit holds what was staged.\n"
             : text;
}

std::string describeBaseline(const Report& report, const Totals& totals) {
  std::string text =
      totals.excused > 0 ? fmt::format("The baseline excuses {}.\n", amount(totals.excused, "finding")) : "";
  std::vector<const FileReport*> changed;
  for (const FileReport& file : report.files) {
    if (file.hasChangedExcuses && file.fails()) {
      changed.push_back(&file);
    }
  }
  if (!changed.empty()) {
    std::vector<std::string> options{"--update-baseline"};
    if (std::ranges::any_of(changed, [](const FileReport* file) { return sumOf(file->tallies).errors > 0; })) {
      options.emplace_back("--excuse-errors");
    }
    text += fmt::format("In {}, new findings stand in place of excused ones. If an edit only moved them: {}\n",
                        amount(changed.size(), "file"), commandWith(report, options, changed));
  } else if (report.staleBaselineEntries > 0) {
    text += fmt::format("The baseline has {}. To bring it up to date: {}\n",
                        amount(report.staleBaselineEntries, "stale entry"), commandWith(report, {"--prune-baseline"}));
  }
  return text;
}

/// A row for each rule and level: worst first, then most first.
std::string ruleTable(const Report& report, Totals totals, const Paint& paint) {
  struct Row {
    Level level;
    std::size_t findings;
    std::size_t files;
    std::string_view rule;
  };
  std::vector<Row> rows;
  std::size_t nameWidth = 0;
  for (std::size_t rule = 0; rule < report.rules.size(); ++rule) {
    for (const Level level : shownLevels) {
      if (const std::size_t files = totals.filesByRule[rule].at(level); files > 0) {
        rows.push_back({level, totals.byRule[rule].at(level), files, report.rules[rule].name});
        nameWidth = std::max(nameWidth, rows.back().rule.size());
      }
    }
  }
  std::ranges::stable_sort(rows, std::greater{}, [](const Row& row) { return std::pair(row.level, row.findings); });
  std::string table;
  for (const Row& row : rows) {
    table += fmt::format("  {:>{}}  {}  {:<{}}  in {}\n", row.findings, fmt::formatted_size("{}", totals.all.total()),
                         paint.level(row.level, fmt::format("{:<7}", nameOf(row.level))), row.rule, nameWidth,
                         amount(row.files, "file"));
  }
  return table;
}

}  // namespace

std::string summarize(const Report& report, bool withRules, bool color) {
  const Paint paint{color};
  const Totals totals = totalsAsTold(report);
  std::string text = describeFixes(report) + describeBaseline(report, totals);
  if (report.invocation.revision && report.files.empty() && report.troubles.empty()) {
    return text + "The change affects no model.\n";
  }
  text += fmt::format("Checked {}: ", amount(report.files.size(), "file"));
  if (totals.all.total() == 0) {
    text += paint.good(totals.excused + totals.old.total() > 0 ? "no new findings" : "no findings");
  } else {
    text += paint.level(worstLevel(totals.all), describeTally(totals.all));
    text += report.files.size() > 1 ? fmt::format(" in {}", amount(totals.filesWithFindings, "file")) : "";
  }
  if (totals.old.total() > 0) {
    text += report.listsOld ? fmt::format("; {} of them old", totals.old.total())
                            : fmt::format("; {} not shown", amount(totals.old.total(), "old finding"));
  }
  if (!report.troubles.empty()) {
    text += fmt::format("; {} could not be handled", amount(report.troubles.size(), "path"));
  }
  return text + ".\n" + (withRules ? ruleTable(report, totals, paint) : "");
}

}  // namespace neurosis::cli
