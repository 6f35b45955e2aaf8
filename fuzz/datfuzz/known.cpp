// `datfuzz accept`, and reading what it wrote.
#include "datfuzz/known.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "datfuzz/campaign_folder.hpp"
#include "datfuzz/files.hpp"
#include "datfuzz/options.hpp"
#include "datfuzz/progress.hpp"
#include "datfuzz/stored_input.hpp"
#include "neurosis/lines.hpp"

namespace datfuzz {
namespace {

std::string knownFolder(const std::optional<std::string>& chosen, const std::string& campaign) {
  return chosen.value_or(campaign + (campaign.ends_with('/') ? "known" : "/known"));
}

/// False for an image that the inputs share, which `failures/*` names too.
bool acceptFailure(const std::string& input, const std::optional<std::string>& chosen) {
  using neurosis::generator::plainImageAt;
  const std::string path = absolute(input).text();
  const std::size_t split = path.rfind("/failures/");
  const std::string campaign = absolute(path.substr(0, split)).from(absolute("."));
  if (split == std::string::npos || !pathExists(campaign + "/report.json")) {
    throw std::runtime_error(fmt::format("'{}' is not in the failures/ folder of a campaign", input));
  }
  const std::string stem = stemOfFailure(path.substr(split + 1)).value_or("");
  const std::vector<ListedFailure> listed = readReport(campaign);
  const auto failure =
      std::ranges::find_if(listed, [&](const auto& each) { return stemOfFailure(each.input) == stem; });
  if (failure == listed.end() && plainImageAt(absolute(input).name())) {
    return false;
  }
  if (failure == listed.end() || failure->signature.empty()) {
    throw std::runtime_error(fmt::format(
        "the last report has no failure '{}' that can be accepted; `datfuzz run --runs 0` lists them anew", input));
  }
  const std::string copy = knownFolder(chosen, campaign) + stem.substr(stem.find('/'));
  const std::vector<std::string> paths = storeTest(copy, readTest(campaign + "/" + stem));
  saveFile(copy + ".txt", fmt::format("{}\n{}\n", failure->signature, failure->cause));
  Progress().say(fmt::format("accepted as {}: {}", paths.back(), failure->cause));
  return true;
}

}  // namespace

std::vector<KnownFailure> readKnownFailures(const std::optional<std::string>& chosen, const std::string& campaign) {
  if (chosen && !pathExists(*chosen)) {
    throw std::runtime_error(fmt::format("there is no folder '{}' of known failures", *chosen));
  }
  std::vector<KnownFailure> failures;
  for (const std::string& stem : testsIn(knownFolder(chosen, campaign))) {
    const std::string note = pathExists(stem + ".txt") ? readFile(stem + ".txt") : "";
    failures.push_back({stem, readTest(stem), std::string(neurosis::lineAt(note, 0))});
    failures.back().test.input.what = "the known failure " + stem;
  }
  return failures;
}

ExitCode accept(const AcceptOptions& options) {
  bool anyAccepted = false;
  for (const std::string& input : options.inputs) {
    anyAccepted = acceptFailure(input, options.known) || anyAccepted;
  }
  if (!anyAccepted) {
    throw std::runtime_error(fmt::format("'{}' is an image; name a failure's model or log", options.inputs.front()));
  }
  return ExitCode::Clean;
}

}  // namespace datfuzz
