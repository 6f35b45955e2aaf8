// The report for programs. It may gain keys, and keeps those it has.
#include <array>
#include <charconv>

#include "report/formats.hpp"
#include "report/json_output.hpp"

namespace neurosis::cli {
namespace {

/// The double that prints as the float does: 0.1, not 0.10000000149011612.
double asPrinted(float value) {
  std::array<char, 32> digits;
  double printed = 0;
  std::from_chars(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr, printed);
  return printed;
}

JsonOut jsonPoint(const Point& point) {
  return {asPrinted(point[0]), asPrinted(point[1]), asPrinted(point[2])};
}

JsonOut jsonStats(const Stats& stats) {
  JsonOut json = jsonObject(5);
  json["textures"] = stats.records[Section::Textures];
  json["points"] = stats.records[Section::Points];
  json["triangles"] = stats.records[Section::Triangles];
  json["meshes"] = stats.meshes;
  JsonOut& bounds = json["bounds"];
  if (stats.bounds) {
    bounds = jsonObject(2);
    bounds["min"] = jsonPoint(stats.bounds->min);
    bounds["max"] = jsonPoint(stats.bounds->max);
  }
  return json;
}

JsonOut jsonCounts(const Report& report, const std::vector<RuleTally>& tallies) {
  JsonOut counts = jsonObject(tallies.size());
  for (const RuleTally& tally : tallies) {
    counts[std::string(report.rules[tally.rule].name)] = tally.total();
  }
  return counts;
}

void addPlace(JsonOut& json, const Place& place) {
  json["line"] = place.line;
  json["column"] = place.column;
  json["endLine"] = place.endLine;
  json["endColumn"] = place.endColumn;
}

JsonOut jsonFinding(const Report& report, const ReportedFinding& finding) {
  JsonOut json = jsonObject(12);
  json["rule"] = report.rules[finding.rule].name;
  json["severity"] = nameOf(finding.level);
  json["message"] = finding.message;
  addPlace(json, finding.place);
  json["help"] = finding.help;
  json["fix"] = finding.fix ? JsonOut(nameOf(*finding.fix)) : JsonOut();
  json["related"] = JsonOut::array();
  for (const RelatedPlace& related : finding.related) {
    JsonOut& item = json["related"].emplace_back(jsonObject(5));
    addPlace(item, related.place);
    item["message"] = related.message;
  }
  json["elements"] = jsonElements(finding.elements);
  json["fingerprint"] = fingerprintText(finding);
  if (finding.isOld) {
    json["old"] = true;
  }
  if (finding.standsFor > 1) {
    json["standsFor"] = finding.standsFor;
  }
  return json;
}

JsonOut jsonHead(const Report& report) {
  const Totals totals = totalsOf(report);
  JsonOut head;
  head["version"] = 1;
  head["summary"] = {{"files", report.files.size()},
                     {"errors", totals.all.errors},
                     {"warnings", totals.all.warnings},
                     {"notes", totals.all.notes}};
  if (totals.excused + report.staleBaselineEntries > 0) {
    head["baseline"] = {{"excused", totals.excused}, {"stale", report.staleBaselineEntries}};
  }
  for (std::size_t rule = 0; report.fixing == Fixing::Apply && rule < report.fixed.size(); ++rule) {
    if (report.fixed[rule] > 0) {
      head["fixed"][std::string(report.rules[rule].name)] = report.fixed[rule];
    }
  }
  for (const Trouble& trouble : report.troubles) {
    head["failures"].push_back({{"path", trouble.path}, {"message", trouble.message}});
  }
  return head;
}

std::string writeJson(const Report& report, const View& view) {
  std::string out;
  JsonLines files(out, jsonHead(report), "files");
  for (const FileReport& file : report.files) {
    JsonOut head = jsonObject(4);
    head["path"] = file.path;
    head["stats"] = jsonStats(file.stats);
    head["counts"] = jsonCounts(report, file.tallies);
    if (!file.excused.empty()) {
      head["excused"] = jsonCounts(report, file.excused);
    }
    if (!file.old.empty()) {
      head["old"] = jsonCounts(report, file.old);
    }
    files.next();
    JsonLines findings(out, head, "findings");
    for (const ReportedFinding* finding : listedIn(file, view.limit)) {
      findings.add(jsonFinding(report, *finding));
    }
    findings.close();
  }
  files.close();
  out += '\n';
  return out;
}

}  // namespace

extern constexpr ReportFormat jsonFormat{.name = "json", .write = writeJson, .needsShape = true};

}  // namespace neurosis::cli
