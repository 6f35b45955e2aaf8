// What a campaign found, and the forms in which that is written.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "datfuzz/finding.hpp"
#include "datfuzz/soundness.hpp"

namespace datfuzz {

struct ReportedFinding {
  Finding finding;
  Soundness soundness = Soundness::Valid;
  /// Relative to the campaign's folder.
  std::string input{};
  std::string log{};
  /// For a shell in the folder where datfuzz was started.
  std::string command{};
};

struct Report {
  std::string folder{};
  std::uint64_t seed = 0;
  std::uint64_t runs = 0;
  std::uint64_t loaded = 0;
  double seconds = 0;
  bool interrupted = false;
  std::vector<ReportedFinding> findings{};
  std::vector<ReportedFinding> known{};
};

std::string textOf(const Report& report);
std::string jsonOf(const Report& report);
std::string junitOf(const Report& report);
std::string sarifOf(const Report& report);

/// "1 texture, 3 points and 1 triangle in 62 bytes".
std::string sizeOfInput(const Input& input);
/// "a valid model", or what is wrong with it; and what else it takes to show the failure.
std::string circumstancesOf(const ReportedFinding& reported);

/// A failure as a report.json lists it.
struct ListedFailure {
  std::string input;
  std::string origin;
  std::string cause;
  std::string signature;
  bool isReduced;
};

/// Known ones too. Nothing unless this is a report that this release can read.
std::optional<std::vector<ListedFailure>> failuresInJson(std::string_view json);

struct ManifestEntry {
  std::string file;
  std::vector<std::string> images;
  std::string expect;
  std::string why;
  /// The first format rule that it breaks. Empty if it is valid.
  std::string rule;
};

std::string manifestOf(std::uint64_t seed, const std::vector<ManifestEntry>& entries);

}  // namespace datfuzz
