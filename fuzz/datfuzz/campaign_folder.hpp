// The folder behind `--out`: report.json, failures/ for what fails now, and earlier/ for all that failed before.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "datfuzz/report.hpp"
#include "system/files.hpp"

namespace datfuzz {

struct EarlierFailure {
  TestCase test;
  bool isReduced = false;
};

/// The failures in a campaign's report.json, if it has one. Throws if that is not ours.
std::vector<ListedFailure> readReport(const std::string& folder);

/// `failures/crash-1795c72b` for any of that failure's files, given from the campaign's folder. Nothing for other
/// paths.
std::optional<std::string> stemOfFailure(std::string_view path);

class CampaignFolder {
 public:
  /// Makes the folder, and locks it. Throws, and changes nothing, if it is in use or holds a report that is not ours.
  explicit CampaignFolder(const std::string& path);

  /// The inputs of the last report, then all that failed before that. They are safe in earlier/ from here on.
  std::vector<EarlierFailure> takeEarlierFailures();

  std::string pathOf(const std::string& relative) const { return prefix_ + relative; }

  /// Writes a finding's files, unless they are as it has them, and notes them in it. Gives its models' paths.
  std::vector<std::string> store(ReportedFinding& reported);
  /// Writes the report of stored findings, and removes the files of those that are gone.
  void save(const Report& report);

 private:
  struct Stored {
    std::size_t contentHash = 0;
    std::vector<std::string> paths;
  };

  std::string prefix_;
  neurosis::system::FolderLock lock_;
  std::vector<ListedFailure> lastReport_;
  /// By stem.
  std::map<std::string, Stored> stored_;
};

}  // namespace datfuzz
