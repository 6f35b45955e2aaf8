// One page that opens from disk. This writes its data, as lint/page/report.d.ts describes it; the page does the rest.
#include <fmt/format.h>

#include <algorithm>

#include "neurosis/text.hpp"
#include "report/formats.hpp"
#include "report/hints.hpp"
#include "report/html_page.hpp"
#include "report/json_output.hpp"

namespace neurosis::cli {
namespace {

/// The page's names for a model's scenes, either of which may be null.
std::array<std::pair<std::string_view, const Scene*>, 2> versionsOf(const FileReport& file) {
  return {{{"after", file.scene.get()}, {"before", file.earlierScene.get()}}};
}

JsonOut pagePlace(const Place& place) {
  return {{"line", place.line},
          {"column", place.column},
          {"before", place.snippet.before},
          {"marked", place.snippet.marked},
          {"after", place.snippet.after}};
}

JsonOut pageFinding(const Report& report, const FileReport& file, const ReportedFinding& finding) {
  JsonOut json{{"rule", allRules()[finding.rule]->name},
               {"level", nameOf(finding.level)},
               {"message", finding.message},
               {"label", finding.label},
               {"help", finding.help},
               {"place", pagePlace(finding.place)}};
  if (finding.fix) {
    json["fix"] = fixCommand(report, *finding.fix, finding.isOld, std::array{&file});
  }
  if (finding.isOld) {
    json["isOld"] = true;
  }
  if (finding.standsFor != 1) {
    json["standsFor"] = finding.standsFor;
  }
  for (const RelatedPlace& related : finding.related) {
    json["related"].push_back({{"message", related.message}, {"place", pagePlace(related.place)}});
  }
  if (file.scene) {
    json["elements"] = jsonElements(finding.elements);
  }
  return json;
}

JsonOut pageDifference(const FileReport& file) {
  JsonOut statements;
  for (std::size_t line = 0; line < file.difference.size(); ++line) {
    JsonOut seenIn = JsonOut::array();
    for (const auto& [version, scene] : versionsOf(file)) {
      if (scene != nullptr && hasGeometry(scene->changes[line])) {
        seenIn.push_back(version);
      }
    }
    statements.push_back({{"text", file.difference[line]}, {"seenIn", seenIn}});
  }
  return statements;
}

JsonOut pageFile(const FileReport& file) {
  JsonOut json{{"path", printable(file.path)},
               {"textures", file.stats.records[Section::Textures]},
               {"points", file.stats.records[Section::Points]},
               {"triangles", file.stats.records[Section::Triangles]},
               {"excused", sumOf(file.excused).total()},
               {"old", sumOf(file.old).total()},
               {"tallies", JsonOut::array()}};
  for (const RuleTally& tally : file.tallies) {
    json["tallies"].push_back({{"rule", allRules()[tally.rule]->name},
                               {"error", tally.errors},
                               {"warning", tally.warnings},
                               {"note", tally.notes}});
  }
  if (!file.scene) {
    constexpr std::array names{"nothing", "large", "budget"};
    json["absence"] = names.at(static_cast<std::size_t>(file.sceneAbsence));
  }
  if (!file.difference.empty()) {
    json["difference"] = pageDifference(file);
    json["hasEarlier"] = file.earlierScene != nullptr;
  }
  return json;
}

JsonOut pageHead(const Report& report) {
  JsonOut head{{"version", report.toolVersion},     {"fails", std::ranges::any_of(report.files, &FileReport::fails)},
               {"listsOld", report.listsOld},       {"mostRecords", mostRecordsDrawn},
               {"budgetMiB", geometryBudget >> 20}, {"troubles", JsonOut::array()}};
  if (report.invocation.revision) {
    head["revision"] = printable(*report.invocation.revision);
  }
  for (const RuleInfo& rule : report.rules) {
    head["rules"][std::string(rule.name)] = {{"summary", rule.summary}, {"explanation", rule.explanation}};
  }
  for (const Trouble& trouble : report.troubles) {
    head["troubles"].push_back({{"path", printable(trouble.path)}, {"message", trouble.message}});
  }
  return head;
}

/// JSON has `<` only within strings, and without one no text can end its element or open a comment. A browser only
/// scans the element until the page asks for it.
void appendPageJson(std::string& out, std::string_view id, std::string_view json) {
  out += fmt::format(R"(<script type="application/json" id="{}">)", id);
  for (std::size_t at = json.find('<'); at != std::string_view::npos; at = json.find('<')) {
    out.append(json.substr(0, at)).append("\\u003c");
    json.remove_prefix(at + 1);
  }
  out.append(json).append("</script>\n");
}

void appendPageScenes(std::string& out, const std::vector<const FileReport*>& files) {
  std::string json;
  for (std::size_t file = 0; file < files.size(); ++file) {
    for (const auto& [version, scene] : versionsOf(*files[file])) {
      if (scene != nullptr) {
        json.clear();
        appendSceneJson(json, *scene);
        appendPageJson(out, fmt::format("{}-{}", version, file), json);
      }
    }
  }
}

std::string pageData(const Report& report, const std::vector<const FileReport*>& files, std::size_t limit) {
  std::string data;
  JsonLines fileLines(data, pageHead(report), "files");
  for (const FileReport* file : files) {
    fileLines.next();
    JsonLines findings(data, pageFile(*file), "findings");
    for (const ReportedFinding* finding : listedIn(*file, limit)) {
      findings.add(pageFinding(report, *file, *finding));
    }
    findings.close();
  }
  fileLines.close();
  return data;
}

std::string writeHtml(const Report& report, const View& view) {
  std::vector<const FileReport*> files;
  files.reserve(report.files.size());
  for (const FileReport& file : report.files) {
    files.push_back(&file);
  }
  std::ranges::sort(files, {}, [](const FileReport* file) { return rankOf(*file); });

  std::string out(pageBeforeData());
  appendPageJson(out, "report", pageData(report, files, view.limit));
  appendPageScenes(out, files);
  for (std::size_t picture = 0; picture < report.pictures.size(); ++picture) {
    out += fmt::format(R"(<script type="text/plain" id="picture-{}">)", picture);
    out.append(packedPicture(report.pictures[picture])).append("</script>\n");
  }
  out += pageAfterData();
  return out;
}

}  // namespace

extern constexpr ReportFormat htmlFormat{.name = "html", .write = writeHtml, .needsScenes = true};

}  // namespace neurosis::cli
