// Findings with their source lines, as a compiler shows them.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "neurosis/text.hpp"
#include "report/formats.hpp"
#include "report/hints.hpp"
#include "report/prose.hpp"
#include "system/escape.hpp"

namespace neurosis::cli {
namespace {

/// A warning's source line and help are shown for this many files. Further files get one line each at the end: all
/// that fail the run, and of the others those with the most.
constexpr std::size_t filesShownInFull = 2;
constexpr std::size_t filesShownInBrief = 20;

struct Brief {
  const FileReport* file;
  const ReportedFinding* finding;
  std::size_t more;
};

class TextWriter {
 public:
  TextWriter(const Report& report, const View& view)
      : report_(report),
        view_(view),
        paint_{view.color},
        shownInFull_(report.rules.size()),
        briefs_(report.rules.size()) {}

  std::string write() {
    for (const FileReport& file : report_.files) {
      writeFile(file, false);
    }
    for (std::vector<Brief>& briefs : briefs_) {
      writeBriefs(briefs);
    }
    for (const FileReport& file : report_.files) {
      writeFile(file, true);
    }
    writeOldCounts();
    return std::move(out_);
  }

 private:
  bool isFolded(const ReportedFinding& finding) const { return finding.level != Level::Error && !view_.isLimitChosen; }

  /// Old findings are written out only where they fail the run.
  void writeFile(const FileReport& file, bool isOld) {
    std::vector<const ReportedFinding*> listed = listedIn(file, view_.limit);
    std::erase_if(listed, [&](const ReportedFinding* finding) {
      return finding->isOld != isOld || (isOld && finding->level < file.failOn);
    });
    std::vector<std::vector<const ReportedFinding*>> shown(listed.empty() ? 0 : report_.rules.size());
    std::vector<std::vector<std::uint32_t>> foldedLines(shown.size());
    std::vector<const ReportedFinding*> inOrder;
    for (const ReportedFinding* finding : listed) {
      if (isFolded(*finding) && !shown[finding->rule].empty()) {
        foldedLines[finding->rule].push_back(finding->place.line);
      } else {
        shown[finding->rule].push_back(finding);
        inOrder.push_back(finding);
      }
    }
    for (const ReportedFinding* finding : inOrder) {
      const std::size_t rule = finding->rule;
      const std::size_t old = report_.listsOld ? tallyOf(file.old, rule).total() : 0;
      const std::size_t total = isOld ? old : tallyOf(file.tallies, rule).total() - old;
      const std::size_t more = finding == shown[rule].back() ? total - countDescribed(shown[rule], rule) : 0;
      if (!isOld && isFolded(*finding) && shownInFull_[finding->rule]++ >= filesShownInFull) {
        briefs_[finding->rule].push_back({&file, finding, more});
      } else {
        writeInFull(file, *finding, describeMore(more, foldedLines[finding->rule]));
      }
    }
  }

  void writeOldCounts() {
    for (const FileReport& file : report_.files) {
      RuleTally folded = report_.listsOld ? sumOf(file.old) : RuleTally();
      for (const Level level : shownLevels) {
        folded.at(level) = level < file.failOn ? folded.at(level) : 0;
      }
      if (folded.total() > 0) {
        out_ += fmt::format("{}: {} from before this commit; see: {}\n", system::printableLine(file.path),
                            describeTally(folded), checkCommand(report_, file));
      }
    }
  }

  std::string kindOf(const ReportedFinding& finding) const {
    return paint_.level(finding.level, fmt::format("{}[{}]", nameOf(finding.level), report_.rules[finding.rule].name));
  }

  void writeBriefs(std::vector<Brief>& briefs) {
    if (briefs.empty()) {
      return;
    }
    std::ranges::stable_sort(briefs, std::greater{}, [](const Brief& brief) {
      return std::pair(brief.file->fails(), brief.more + brief.finding->standsFor);
    });
    out_ += fmt::format("{}: {}\n", kindOf(*briefs[0].finding),
                        paint_.strong(fmt::format("also in {}", counted(std::ssize(briefs), "more file"))));
    std::size_t written = 0;
    for (; written < briefs.size() && (written < filesShownInBrief || briefs[written].file->fails()); ++written) {
      const auto [file, finding, more] = briefs[written];
      out_ += fmt::format("  {}: {}{}\n", locationOf(file->path, finding->place), finding->message,
                          more > 0 ? fmt::format(" (and {} more)", more) : "");
    }
    if (written < briefs.size()) {
      out_ += fmt::format("  and {}; --format concise names every file\n",
                          counted(static_cast<std::int64_t>(briefs.size() - written), "other"));
    }
    out_ += '\n';
  }

  static std::string describeMore(std::size_t more, const std::vector<std::uint32_t>& lines) {
    if (more == 0) {
      return "";
    }
    if (lines.empty()) {
      return fmt::format("{} more in this file; --max-per-rule 0 lists all", more);
    }
    return fmt::format("{} more in this file, on line{} {}{}", more, more > 1 ? "s" : "", fmt::join(lines, ", "),
                       more > lines.size() ? ", ..." : "");
  }

  void writeInFull(const FileReport& file, const ReportedFinding& finding, const std::string& more) {
    std::uint32_t lastLine = finding.place.line;
    for (const RelatedPlace& related : finding.related) {
      lastLine = std::max(lastLine, related.place.line);
    }
    const std::string indent(std::max<std::size_t>(fmt::formatted_size("{}", lastLine), 2), ' ');

    out_ += fmt::format("{}: {}\n", kindOf(finding), paint_.strong(finding.message));
    out_ += fmt::format("{}{} {}\n", indent, paint_.margin("-->"), locationOf(file.path, finding.place));
    if (!finding.place.snippet.marked.empty()) {
      out_ += fmt::format("{} {}\n", indent, paint_.margin("|"));
      writeSnippet(finding.place, indent, paint_.level(finding.level, underline(finding.place, '^', finding.label)));
    }
    const auto writeNote = [&](std::string_view name, std::string_view text) {
      if (!text.empty()) {
        out_ += fmt::format("{} {} {}: {}\n", indent, paint_.margin("="), paint_.strong(name), text);
      }
    };
    for (const RelatedPlace& related : finding.related) {
      writeSnippet(related.place, indent, paint_.margin(underline(related.place, '-', related.message)));
    }
    writeNote("help", finding.help);
    if (finding.fix) {
      writeNote("fix", fixCommand(report_, *finding.fix, finding.isOld, std::array{&file}));
    }
    writeNote("note", finding.isOld ? "this was there before the commit" : "");
    writeNote("note", more);
    out_ += '\n';
  }

  static std::string underline(const Place& place, char mark, std::string_view label) {
    const std::string marks(std::max<std::size_t>(displayWidth(place.snippet.marked), 1), mark);
    return label.empty() ? marks : fmt::format("{} {}", marks, label);
  }

  void writeSnippet(const Place& place, const std::string& indent, const std::string& underlined) {
    const Snippet& snippet = place.snippet;
    out_ += fmt::format("{} {}{}{}\n", paint_.margin(fmt::format("{:>{}} |", place.line, indent.size())),
                        snippet.before, snippet.marked, snippet.after);
    out_ += fmt::format("{} {} {}{}\n", indent, paint_.margin("|"), std::string(displayWidth(snippet.before), ' '),
                        underlined);
  }

  const Report& report_;
  const View& view_;
  Paint paint_;
  std::vector<std::size_t> shownInFull_;
  std::vector<std::vector<Brief>> briefs_;
  std::string out_;
};

std::string writeText(const Report& report, const View& view) {
  return TextWriter(report, view).write();
}

}  // namespace

extern constexpr ReportFormat textFormat{.name = "text", .write = writeText, .isProse = true};

}  // namespace neurosis::cli
