#include "report/prose.hpp"

#include <fmt/format.h>

#include "neurosis/text.hpp"
#include "system/escape.hpp"

namespace neurosis::cli {

std::string Paint::with(std::string_view code, std::string_view text) const {
  return isOn ? fmt::format("\x1B[{}m{}\x1B[0m", code, text) : std::string(text);
}

std::string Paint::level(Level level, std::string_view text) const {
  if (level == Level::Error) {
    return with("1;31", text);
  }
  return with(level == Level::Warning ? "1;33" : "1;36", text);
}

std::string locationOf(std::string_view path, const Place& place) {
  return fmt::format("{}:{}:{}", system::printableLine(path), place.line, place.column);
}

std::string oneLine(const Report& report, const FileReport& file, const ReportedFinding& finding, const Paint& paint) {
  const std::string kind = fmt::format("{}[{}]", nameOf(finding.level), report.rules[finding.rule].name);
  return fmt::format("{}: {}: {}", paint.strong(locationOf(file.path, finding.place)), paint.level(finding.level, kind),
                     finding.message);
}

std::string unlistedLines(const Report& report, const FileReport& file, std::size_t limit) {
  std::string lines;
  const std::vector<const ReportedFinding*> listed = listedIn(file, limit);
  for (const RuleTally& tally : file.tallies) {
    if (const std::size_t more = tally.total() - countDescribed(listed, tally.rule); more > 0) {
      lines += fmt::format("{}: and {} more of {}; --max-per-rule 0 lists all\n", system::printableLine(file.path),
                           more, report.rules[tally.rule].name);
    }
  }
  return lines;
}

std::string describeTally(const RuleTally& tally) {
  std::vector<std::string> parts;
  for (const auto& [count, level] :
       {std::pair{tally.errors, Level::Error}, {tally.warnings, Level::Warning}, {tally.notes, Level::Note}}) {
    if (count > 0) {
      parts.push_back(counted(static_cast<std::int64_t>(count), nameOf(level)));
    }
  }
  std::string text;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    if (index > 0) {
      text += index + 1 == parts.size() ? " and " : ", ";
    }
    text += parts[index];
  }
  return text;
}

}  // namespace neurosis::cli
