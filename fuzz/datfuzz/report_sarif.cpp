// SARIF 2.1.0, for code scanning on the loader's repository.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>

#include "datfuzz/files.hpp"
#include "datfuzz/json.hpp"
#include "datfuzz/report.hpp"
#include "datfuzz/text.hpp"
#include "neurosis/grammar.hpp"
#include "system/escape.hpp"
#include "system/uri.hpp"

namespace datfuzz {
namespace {

constexpr auto kindMeanings = std::to_array<std::string_view>({
    "The loader crashes on a model",
    "The loader does not finish with a model",
    "The loader loads a broken model",
    "The loader refuses a valid model",
    "The loader reads other values than a model holds",
});

/// Finds a trace's files under the current folder.
class SourceFiles {
 public:
  /// Java gives only a file's name, and a compiler may give a path from its build folder.
  std::optional<std::string> pathOf(const Place& place) {
    // Node.js names an ES module by its URL.
    const auto ofUrl = neurosis::system::pathOfUri(place.file);
    const std::string file = ofUrl ? ofUrl->text() : place.file;
    const neurosis::system::Path path = absolute(file);
    if (place.line > 0 && neurosis::system::stampOf(path) && path.isWithin(absolute("."))) {
      return path.from(absolute("."));
    }
    if (place.line == 0 || file.starts_with('/')) {
      return std::nullopt;
    }
    listOnce();
    const auto [first, last] = byName_.equal_range(std::string(path.name()));
    return std::distance(first, last) == 1 ? std::optional(first->second) : std::nullopt;
  }

 private:
  void listOnce() {
    constexpr std::size_t mostFiles = 200000;
    namespace fs = std::filesystem;
    if (std::exchange(isListed_, true)) {
      return;
    }
    std::error_code error;
    for (fs::recursive_directory_iterator entry(".", fs::directory_options::skip_permission_denied, error), end;
         !error && entry != end && byName_.size() < mostFiles; entry.increment(error)) {
      byName_.emplace(entry->path().filename().string(), entry->path().string().substr(2));
    }
  }

  bool isListed_ = false;
  std::multimap<std::string, std::string> byName_;
};

Json locationOf(const std::string& path, std::int32_t line) {
  return {{"physicalLocation",
           {{"artifactLocation", {{"uri", neurosis::system::uriPath(path)}}}, {"region", {{"startLine", line}}}}}};
}

Json resultOf(const ReportedFinding& reported, const std::string& folder, SourceFiles& sources) {
  const LoaderFailure& failure = reported.finding.failure;
  Json location = locationOf(absolute(folder + "/" + reported.input).from(absolute(".")), 1);
  for (const Place& frame : failure.stack) {
    if (const std::optional<std::string> path = sources.pathOf(frame)) {
      location = locationOf(*path, frame.line);
      break;
    }
  }
  const std::string message =
      fmt::format("{}. On {}. Reproduce: {}", failure.cause, circumstancesOf(reported), reported.command);
  return {{"ruleId", nameOf(failure.kind)},
          {"ruleIndex", static_cast<int>(failure.kind)},
          {"level", "error"},
          {"message", {{"text", neurosis::system::sarifText(message)}}},
          {"locations", Json::array({location})},
          {"partialFingerprints", {{"datfuzz/v1", idOf(failure)}}}};
}

}  // namespace

std::string sarifOf(const Report& report) {
  Json driver{{"name", "datfuzz"}, {"version", DATFUZZ_VERSION}};
  for (std::size_t kind = 0; kind < kindNames.size(); ++kind) {
    driver["rules"].push_back({{"id", kindNames[kind]}, {"shortDescription", {{"text", kindMeanings[kind]}}}});
  }
  SourceFiles sources;
  Json results = Json::array();
  for (const ReportedFinding& reported : report.findings) {
    results.push_back(resultOf(reported, report.folder, sources));
  }
  const Json run{{"tool", {{"driver", driver}}}, {"results", results}};
  return dumped(
      {{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
       {"version", "2.1.0"},
       {"runs", Json::array({run})}});
}

}  // namespace datfuzz
