#include "datfuzz/campaign_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "datfuzz/files.hpp"
#include "datfuzz/stored_input.hpp"
#include "datfuzz/text.hpp"
#include "generator/values.hpp"

namespace datfuzz {
namespace {

neurosis::system::Path madeFolder(const std::string& path) {
  if (path.empty()) {
    throw std::runtime_error("--out needs the name of a folder");
  }
  makeFolder(path);
  return absolute(path);
}

std::string contentsOf(const TestCase& test) {
  std::string bytes = pack(test.input);
  for (const Input& input : test.before) {
    bytes += pack(input);
  }
  return bytes;
}

}  // namespace

std::vector<ListedFailure> readReport(const std::string& folder) {
  const std::string path = folder + (folder.ends_with('/') ? "" : "/") + "report.json";
  const auto failures = pathExists(path) ? failuresInJson(readFile(path)) : std::vector<ListedFailure>();
  if (!failures) {
    throw std::runtime_error(fmt::format("'{}' is no report that this release can read; choose another --out", path));
  }
  return *failures;
}

std::optional<std::string> stemOfFailure(std::string_view path) {
  // A report is only text that someone may have edited, and must not lead us to remove files elsewhere.
  constexpr std::string_view folder = "failures/";
  const std::string_view stem = path.substr(0, path.find_first_of("./", folder.size()));
  return path.starts_with(folder) && stem != folder ? std::optional(std::string(stem)) : std::nullopt;
}

CampaignFolder::CampaignFolder(const std::string& path)
    : prefix_(path + (path.ends_with('/') ? "" : "/")),
      lock_(madeFolder(path), neurosis::system::FolderLock::IfTaken::GiveUp) {
  if (!lock_.isHeld()) {
    throw std::runtime_error(fmt::format("another datfuzz is running in '{}'; give each its own --out", path));
  }
  lastReport_ = readReport(path);
}

std::vector<EarlierFailure> CampaignFolder::takeEarlierFailures() {
  const std::vector<std::string> present = testsIn(pathOf("failures"));
  std::vector<EarlierFailure> failures;
  std::set<std::string> archived;
  for (const ListedFailure& listed : lastReport_) {
    const std::optional<std::string> stem = stemOfFailure(listed.input);
    if (stem && std::ranges::count(present, pathOf(*stem)) > 0) {
      stored_[*stem];
      TestCase test = readTest(pathOf(*stem));
      test.input.what = listed.origin;
      const std::string copy = pathOf("earlier/" + neurosis::generator::fingerprint(contentsOf(test)));
      storeTest(copy, test);
      archived.insert(copy);
      failures.push_back({std::move(test), listed.isReduced});
    }
  }
  for (const std::string& stem : testsIn(pathOf("earlier"))) {
    if (!archived.contains(stem)) {
      failures.push_back({readTest(stem)});
      failures.back().test.input.what = "a failure of an earlier run";
    }
  }
  return failures;
}

std::vector<std::string> CampaignFolder::store(ReportedFinding& reported) {
  const Finding& finding = reported.finding;
  const std::string stem = "failures/" + idOf(finding.failure);
  reported.log = stem + ".log";
  Stored& stored = stored_[stem];
  const std::size_t contentHash = std::hash<std::string>()(contentsOf(finding.test) + finding.failure.log);
  if (stored.paths.empty() || stored.contentHash != contentHash) {
    stored = {contentHash, storeTest(pathOf(stem), finding.test)};
    saveFile(pathOf(reported.log), printableLog(finding.failure.log));
  }
  reported.input = stored.paths.back().substr(prefix_.size());
  return stored.paths;
}

void CampaignFolder::save(const Report& report) {
  saveFile(pathOf("report.json"), jsonOf(report));
  std::erase_if(stored_, [&](const auto& entry) {
    const std::string log = entry.first + ".log";
    if (std::ranges::count(report.findings, log, &ReportedFinding::log) > 0 ||
        std::ranges::count(report.known, log, &ReportedFinding::log) > 0) {
      return false;
    }
    removeTest(pathOf(entry.first));
    removeAll(pathOf(log));
    return true;
  });
}

}  // namespace datfuzz
