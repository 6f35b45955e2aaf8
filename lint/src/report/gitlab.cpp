// GitLab's Code Quality report.
#include "report/formats.hpp"
#include "report/json_output.hpp"

namespace neurosis::cli {
namespace {

/// GitLab limits only the size of an artifact, by default to 100 MB, which this many entries stay well under.
constexpr std::size_t mostEntries = 100000;

std::string_view gitlabSeverity(Level level) {
  if (level == Level::Error) {
    return "major";
  }
  return level == Level::Warning ? "minor" : "info";
}

JsonOut gitlabEntry(const FileReport& file, std::string_view check, const ReportedFinding& finding) {
  JsonOut entry;
  entry["description"] = finding.message;
  entry["check_name"] = check;
  entry["fingerprint"] = fingerprintText(finding);
  entry["severity"] = gitlabSeverity(finding.level);
  entry["location"]["path"] = file.rootPath;
  entry["location"]["lines"]["begin"] = finding.place.line;
  return entry;
}

std::string writeGitlab(const Report& report, const View& view) {
  std::vector<Listed> listed = worstFirst(report, view.limit);
  listed.resize(std::min(listed.size(), mostEntries));
  std::string out;
  JsonLines entries(out);
  // The format has no place for a remark, so the cut is an entry of its own, and comes first to be seen.
  if (const std::string cut = listed.size() == mostEntries ? describeCut(report, listed) : ""; !cut.empty()) {
    ReportedFinding remark;
    remark.level = Level::Note;
    remark.message = cut;
    entries.add(gitlabEntry(*listed.back().file, "datlint", remark));
  }
  for (const auto& [file, finding] : listed) {
    entries.add(gitlabEntry(*file, report.rules[finding->rule].name, *finding));
  }
  entries.close();
  out += '\n';
  return out;
}

}  // namespace

extern constexpr ReportFormat gitlabFormat{
    .name = "gitlab", .write = writeGitlab, .limit = mostEntries, .limitInRun = mostEntries};

}  // namespace neurosis::cli
