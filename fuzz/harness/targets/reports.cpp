// Every report format, on any model under any name.
#include <algorithm>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "harness/oracles/project.hpp"
#include "harness/oracles/promise.hpp"
#include "harness/seeds/seeds.hpp"
#include "neurosis/text.hpp"
#include "report/describe.hpp"
#include "report/formats.hpp"
#include "system/escape.hpp"

namespace neurosis::harness {
namespace {

/// An element that no report has of its own.
constexpr std::string_view plantedElement = "<planted>";

std::string hostilePath(std::string_view input, Choices& choices) {
  constexpr auto parts = std::to_array<std::string_view>({"a.dat",
                                                          "b/",
                                                          " ",
                                                          "::error::",
                                                          "##[group]",
                                                          "#",
                                                          "[",
                                                          ":",
                                                          "\n",
                                                          "\r",
                                                          "\x1B[2J",
                                                          "\xFF",
                                                          "\xC2\x9B",
                                                          "\xE2\x80\xAE_\xE2\x80\xAC",
                                                          "\xEF\xBF\xBF",
                                                          "\xC3\xA9",
                                                          "%0A,",
                                                          "\"'&\\",
                                                          "]]>",
                                                          "</script>",
                                                          plantedElement});
  std::string path;
  for (int count = choices.between(1, 4); count > 0; --count) {
    path += choices.pick(parts);
  }
  return path.append(input.substr(0, choices.oneIn(4) ? 12 : 0));
}

cli::Report reportOn(std::string_view input, const cli::ReportFormat& format, Choices& choices) {
  const Settings settings = anySettings(choices);
  MadeUpTextures textures;
  LintResult result = lint(input, settings, textures, {.limitPerRule = cli::usualLimit});
  cli::Report report = cli::newReport();
  const std::string path = hostilePath(input, choices);
  cli::FileReport& file = report.files.emplace_back(cli::FileReport{.path = path, .rootPath = path});
  cli::describeFile(file, result, format.needsShape);
  if (choices.oneIn(4)) {
    file.excused = file.tallies;
    report.invocation = {{"--config", path}, path, {path}, choices.oneIn(2)};
    report.troubles.push_back({path, path, "cannot read " + system::printableLine(path)});
    report.fixing = choices.pick(std::array{cli::Fixing::Apply, cli::Fixing::Preview});
    report.fixed[choices.below(report.fixed.size())] = report.fixedFiles = report.staleBaselineEntries = 1;
  }
  return report;
}

std::size_t countRunnerCommands(std::string_view output) {
  std::size_t commands = 0;
  for (std::size_t line = 0; line < output.size(); line = nextLine(output, line)) {
    commands += lineAt(output, line).starts_with("::") ? 1 : 0;
  }
  return commands;
}

void requireParses(std::string_view format, const std::string& output, const cli::Report& report, std::size_t listed) {
  using Json = nlohmann::json;
  if (format == "json") {
    const Json json = Json::parse(output);
    require(json.at("files").at(0).at("findings").size() == listed, "JSON lists the findings");
    require(json.at("summary").at("errors") == cli::sumOf(report.files[0].tallies).errors, "JSON counts all errors");
  } else if (format == "sarif") {
    require(Json::parse(output).at("runs").at(0).at("results").size() == listed, "SARIF lists the findings");
  } else if (format == "gitlab") {
    const std::size_t issues = Json::parse(output).size();
    require(issues >= listed && issues <= listed + report.troubles.size(), "the GitLab report lists the findings");
  } else if (format == "junit") {
    pugi::xml_document xml;
    require(xml.load_buffer(output.data(), output.size()) && xml.select_nodes("//planted").empty(), "JUnit parses");
  } else if (format == "html") {
    require(output.find(plantedElement) == std::string::npos, "a name stays text in a page");
  } else if (format == "concise") {
    require(std::ranges::count(output, '\n') == static_cast<std::ptrdiff_t>(listed), "a finding is one line");
  }
}

void fuzzReports(std::string_view input) {
  Choices choices = choicesFor(input);
  const cli::ReportFormat& format = *choices.pick(cli::reportFormats());
  const cli::Report report = reportOn(input, format, choices);
  const cli::View view{1 + choices.below(cli::usualLimit), choices.oneIn(2), choices.oneIn(8)};
  const std::string output = format.write(report, view);
  const std::size_t listed = cli::listedIn(report.files[0], view.limit).size();
  requirePrintable(output, view.color && (format.isProse || format.name == "concise") ? "\n\x1B" : "\n");
  require(countRunnerCommands(output) == (format.name == "github" ? listed + report.troubles.size() : 0),
          "only an annotation starts with ::", output);
  requireParses(format.name, output, report, listed);
  requirePrintable(cli::summarize(report, true, false), "\n");
}

}  // namespace

constexpr Target reportsTarget{"reports", fuzzReports, varyModel};

}  // namespace neurosis::harness
