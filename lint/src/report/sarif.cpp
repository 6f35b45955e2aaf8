// SARIF 2.1.0, within what GitHub's code scanning takes.
#include <fmt/format.h>

#include "report/formats.hpp"
#include "report/json_output.hpp"
#include "system/escape.hpp"

namespace neurosis::cli {
namespace {

/// GitHub rejects a run with more results, or a file of over 10 MB gzipped. The results' own text, unlike the keys
/// around it, may hardly shrink, so that is held to less.
constexpr std::size_t mostResults = 25000;
constexpr std::size_t mostTextBytes = 8'000'000;

JsonOut sarifMessage(std::string_view text) {
  JsonOut message;
  message["text"] = system::sarifText(text);
  return message;
}

JsonOut sarifLocation(const std::string& uri, const Place* place) {
  JsonOut location;
  JsonOut& physical = location["physicalLocation"];
  physical["artifactLocation"]["uri"] = uri;
  if (place) {
    JsonOut& region = physical["region"];
    region["startLine"] = place->line;
    region["startColumn"] = place->column;
    region["endLine"] = place->endLine;
    region["endColumn"] = place->endColumn;
  }
  return location;
}

JsonOut sarifRule(const RuleInfo& rule) {
  const std::string help = fmt::format("{}{}{}", rule.explanation, rule.fix.empty() ? "" : "\n\nFix. ", rule.fix);
  const bool isOn = rule.level != Level::Off;
  return {{"id", rule.name},
          {"shortDescription", sarifMessage(rule.summary)},
          {"fullDescription", sarifMessage(rule.explanation)},
          {"help", sarifMessage(help)},
          {"defaultConfiguration", {{"enabled", isOn}, {"level", nameOf(isOn ? rule.level : Level::Warning)}}}};
}

JsonOut sarifResult(const Report& report, const Listed& listed) {
  const ReportedFinding& finding = *listed.finding;
  const std::string uri = system::uriPath(listed.file->rootPath);
  JsonOut result;
  result["ruleId"] = report.rules[finding.rule].name;
  result["ruleIndex"] = finding.rule;
  result["level"] = nameOf(finding.level);
  result["message"] = sarifMessage(fmt::format("{}. Help: {}", finding.message, finding.help));
  result["locations"].push_back(sarifLocation(uri, &finding.place));
  for (std::size_t index = 0; index < finding.related.size(); ++index) {
    JsonOut related = sarifLocation(uri, &finding.related[index].place);
    related["id"] = index;
    related["message"] = sarifMessage(finding.related[index].message);
    result["relatedLocations"].push_back(std::move(related));
  }
  result["partialFingerprints"]["datlint/v1"] = fingerprintText(finding);
  return result;
}

JsonOut sarifInvocation(const Report& report, std::span<const Listed> listed) {
  JsonOut notifications = JsonOut::array();
  for (const Trouble& trouble : report.troubles) {
    notifications.push_back(
        {{"level", "error"},
         {"message", sarifMessage(trouble.message)},
         {"locations", JsonOut::array({sarifLocation(system::uriPath(trouble.rootPath), nullptr)})}});
  }
  if (const std::string cut = describeCut(report, listed); !cut.empty()) {
    notifications.push_back({{"level", "warning"}, {"message", sarifMessage(cut)}});
  }
  return {{"executionSuccessful", report.troubles.empty()}, {"toolExecutionNotifications", notifications}};
}

std::size_t resultsThatFit(const std::vector<Listed>& listed) {
  std::size_t count = 0;
  for (std::size_t bytes = 0; count < std::min(listed.size(), mostResults) && bytes < mostTextBytes; ++count) {
    const bool isNewFile = count == 0 || listed[count].file != listed[count - 1].file;
    constexpr std::size_t numbersAndFingerprint = 48;
    bytes += listed[count].finding->message.size() + numbersAndFingerprint +
             (isNewFile ? listed[count].file->rootPath.size() : 0);
  }
  return count;
}

std::string writeSarif(const Report& report, const View& view) {
  std::vector<Listed> listed = worstFirst(report, view.limit);
  listed.resize(resultsThatFit(listed));
  JsonOut driver{{"name", "datlint"}, {"version", report.toolVersion}, {"semanticVersion", report.toolVersion}};
  for (const RuleInfo& rule : report.rules) {
    driver["rules"].push_back(sarifRule(rule));
  }
  JsonOut run;
  run["tool"]["driver"] = std::move(driver);
  run["columnKind"] = "unicodeCodePoints";
  run["newlineSequences"] = {"\r\n", "\n", "\r"};
  run["invocations"].push_back(sarifInvocation(report, listed));

  std::string out;
  JsonLines runs(
      out,
      {{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
       {"version", "2.1.0"}},
      "runs");
  runs.next();
  JsonLines results(out, run, "results");
  for (const Listed& each : listed) {
    results.add(sarifResult(report, each));
  }
  results.close();
  runs.close();
  out += '\n';
  return out;
}

}  // namespace

extern constexpr ReportFormat sarifFormat{
    .name = "sarif", .write = writeSarif, .limit = mostResults, .limitInRun = mostResults};

}  // namespace neurosis::cli
