// The one value that every report is made from.
#pragma once

#include <compare>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "failure.hpp"
#include "neurosis/geometry.hpp"
#include "neurosis/lint.hpp"
#include "project/fixing.hpp"
#include "report/scene.hpp"
#include "system/path.hpp"

namespace neurosis::cli {

inline constexpr std::array shownLevels{Level::Note, Level::Warning, Level::Error};

/// A source line made printable, and cut to what stands around the marked part.
struct Snippet {
  std::string before;
  std::string marked;
  std::string after;
};

/// Lines and columns count from 1, and the end is exclusive.
struct Place {
  std::uint32_t line = 1;
  std::uint32_t column = 1;
  std::uint32_t endLine = 1;
  std::uint32_t endColumn = 1;
  Snippet snippet{};
};

struct RelatedPlace {
  Place place;
  std::string message;
};

/// Its text is printable.
struct ReportedFinding {
  /// In `Report::rules`.
  std::size_t rule = 0;
  Level level = Level::Error;
  std::optional<Safety> fix{};
  Place place{};
  std::string message{};
  std::string label{};
  std::string help{};
  std::vector<RelatedPlace> related{};
  Elements elements{};
  /// Unique in the report. It does not depend on the line's number or the record's.
  std::uint64_t fingerprint = 0;
  /// These three are as in `Finding`.
  bool isTransient = false;
  bool isOld = false;
  std::size_t standsFor = 1;
};

struct Stats {
  PerSection<std::size_t> records;
  /// These two only where a report asks for them.
  std::size_t meshes = 0;
  std::optional<Bounds> bounds;
};

struct FileReport {
  /// Raw bytes: from the current folder, and from the repository's root.
  std::string path;
  std::string rootPath{};
  Stats stats{};
  /// All findings that the baseline does not excuse, listed or not, and those that it does.
  std::vector<RuleTally> tallies{};
  std::vector<RuleTally> excused{};
  /// Those that an earlier version had too. They are in `tallies` only if the report lists them.
  std::vector<RuleTally> old{};
  /// By position. As many of each rule as the report with the highest limit lists.
  std::vector<ReportedFinding> findings{};
  Level failOn = Level::Error;
  /// A rule has findings that the baseline does not know, but no more in all than it excuses.
  bool hasChangedExcuses = false;
  /// These only where a report draws models, and the last two only for a model that has changed.
  SceneAbsence sceneAbsence = SceneAbsence::NothingToDraw;
  std::shared_ptr<const Scene> scene{};
  std::shared_ptr<const Scene> earlierScene{};
  std::vector<std::string> difference{};

  bool fails() const;
};

struct RuleInfo {
  std::string_view name;
  Level level;
  std::string_view summary;
  std::string_view explanation;
  std::string_view fix;
};

/// What a command must repeat to meet the same findings.
struct Invocation {
  std::vector<std::string> options{};
  std::optional<std::string> revision{};
  std::vector<std::string> paths{};
  bool readsStandardInput = false;
  system::Path currentFolder{};
  /// Where the user will type the command. Git runs a hook at the top of the work tree, wherever that was.
  system::Path usersFolder{};

  std::string forUser(const std::string& path) const {
    return usersFolder == currentFolder ? path : currentFolder.resolve(path).from(usersFolder);
  }
};

struct Report {
  std::string_view toolVersion;
  std::vector<RuleInfo> rules;
  /// By path.
  std::vector<FileReport> files;
  std::vector<Trouble> troubles;
  /// The texture files of the scenes, each once.
  std::vector<std::string> pictures;

  Invocation invocation;
  bool listsOld = false;
  Fixing fixing = Fixing::None;
  bool withUnsafeFixes = false;
  /// Findings fixed, by rule, and in how many files.
  std::vector<std::size_t> fixed;
  std::size_t fixedFiles = 0;
  std::size_t staleBaselineEntries = 0;
};

struct Totals {
  RuleTally all;
  RuleTally old;
  /// For each rule by index.
  std::vector<RuleTally> byRule;
  /// The same, but of the files that have any such finding.
  std::vector<RuleTally> filesByRule;
  std::size_t filesWithFindings = 0;
  std::size_t excused = 0;
};

Totals totalsOf(const Report& report);
/// Empty if the rule has no findings.
RuleTally tallyOf(const std::vector<RuleTally>& tallies, std::size_t rule);
RuleTally sumOf(const std::vector<RuleTally>& tallies);

/// Sorts files worst first: by errors, then warnings, then notes, then path.
struct Rank {
  std::array<std::int64_t, 3> negatedCounts;
  std::string path;

  std::strong_ordering operator<=>(const Rank&) const = default;
};

Rank rankOf(const FileReport& file);

/// The file's findings, up to `limit` of each rule: the new ones, then the old, each by position.
std::vector<const ReportedFinding*> listedIn(const FileReport& file, std::size_t limit);

/// How many of a rule's counted findings these describe.
std::size_t countDescribed(std::span<const ReportedFinding* const> findings, std::size_t rule);

struct Listed {
  const FileReport* file;
  const ReportedFinding* finding;
};

/// The findings of all files, up to `limit` of each rule and file: errors, then warnings, then notes.
std::vector<Listed> worstFirst(const Report& report, std::size_t limit);

/// A sentence that says how many findings these leave out. Empty if none.
std::string describeCut(const Report& report, std::span<const Listed> listed);

}  // namespace neurosis::cli
