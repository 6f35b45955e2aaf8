// `datfuzz reduce`
#include <fmt/format.h>

#include <algorithm>

#include "datfuzz/files.hpp"
#include "datfuzz/progress.hpp"
#include "datfuzz/reducer.hpp"
#include "datfuzz/report.hpp"
#include "datfuzz/stored_input.hpp"
#include "datfuzz/triage.hpp"
#include "generator/input_folder.hpp"

namespace datfuzz {
namespace {

Finding findFailure(const ReduceOptions& options, Input input, Loader& loader) {
  Verdict verdict = loader.testFresh({input}, 0);
  if (!verdict.failure && input.supplyMissingImages()) {
    verdict = loader.testFresh({input}, 0);
  }
  if (!verdict.failure || verdict.failure->kind != Kind::Crash) {
    loader.requireExampleLoads();
  }
  if (interrupted()) {
    throw std::runtime_error("interrupted before anything was reduced");
  }
  if (!verdict.failure) {
    throw std::runtime_error(fmt::format("the loader {} '{}' without a failure, so there is nothing to reduce",
                                         verdict.loaded ? "loads" : "refuses", options.file));
  }
  return {*verdict.failure, {std::move(input)}};
}

/// Writes the model, and the images that its failure needs. No file that was there is changed but the model, so where
/// other images are in the way, it all goes into a new folder too. Gives the path of a model that shows the failure.
std::string writeReduced(const Finding& finding, const std::string& out, Loader& loader) {
  const Input& input = finding.test.input;
  const auto showsFailure = [&] {
    const Input written = readInput(out);
    if (written.images == input.images) {
      return true;
    }
    const std::optional<LoaderFailure> failure = loader.testFresh({written}, 0).failure;
    return failure && failsAlike(*failure, finding.failure);
  };
  saveFile(out, input.text);
  if (showsFailure()) {
    return out;
  }
  for (const auto& [path, bytes] : imageFilesOf(input)) {
    if (!path.starts_with("../")) {
      addFile(folderOf(out) + "/" + path, bytes);
    }
  }
  if (showsFailure()) {
    return out;
  }
  std::string folder = out + ".files";
  for (int number = 2; pathExists(folder); ++number) {
    folder = fmt::format("{}.files{}", out, number);
  }
  return neurosis::generator::InputFolder(folder).place(input);
}

}  // namespace

ExitCode reduce(const ReduceOptions& options) {
  Input input = readInput(options.file);
  std::vector<std::string> inputs = options.loader.command;
  inputs.push_back(options.file);
  for (const auto& [path, bytes] : input.images) {
    inputs.push_back(folderOf(options.file) + "/" + path);
  }
  refuseToReplace(options.out, inputs);
  Loader loader(options.loader, 1);
  Finding finding = findFailure(options, std::move(input), loader);
  // A path that cannot be written should show before the work, not after.
  saveFile(options.out, finding.test.input.text);
  Progress().say("reducing " + sizeOfInput(finding.test.input));
  dropIncidentalFlaws(finding, loader, 0, Patience::Full);
  reduceFinding(finding, loader, 0, options.seconds);
  loader.completeAccount(finding, 0);
  const std::array path{writeReduced(finding, options.out, loader)};
  const Soundness soundness = soundnessOf(finding.test.input);
  printReport(textOf({.findings = {{finding, soundness, path[0], "", loader.commandLine(finding, path)}}}));
  return ExitCode::Clean;
}

}  // namespace datfuzz
