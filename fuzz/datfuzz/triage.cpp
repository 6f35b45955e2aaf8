#include "datfuzz/triage.hpp"

#include <utility>

#include "datfuzz/soundness.hpp"
#include "generator/draft.hpp"

namespace datfuzz {
namespace {

/// Gives the process ever more of its last inputs first, until it fails as it did.
std::optional<Finding> repeatWithHistory(const Finding& seen, const History& history, Loader& loader, unsigned worker) {
  for (std::size_t count = 0; count < history.size() && !interrupted();) {
    count = std::min(history.size(), std::max<std::size_t>(1, 8 * count));
    TestCase test{seen.test.input};
    for (std::size_t index = history.size() - count; index < history.size(); ++index) {
      test.before.push_back(*history[index]);
    }
    if (const auto failure = loader.testFresh(test, worker).failure; failure && failure->kind == seen.failure.kind) {
      return Finding{*failure, std::move(test)};
    }
  }
  return std::nullopt;
}

/// For a failure that a fresh process does not show.
Trial explainByHistory(Finding seen, const History& history, Loader& loader, unsigned worker,
                       const Findings& findings) {
  // The process may be in a state in which everything fails.
  loader.runner(worker).endProcess();
  seen.failure.trigger = afterOtherInputs;
  if (findings.has(seen.failure)) {
    return {false, seen, true};
  }
  if (std::optional<Finding> repeated = repeatWithHistory(seen, history, loader, worker)) {
    return {false, repeated};
  }
  // A pause, or garbage not yet collected, is no fault of the loader's.
  if (seen.failure.kind == Kind::Hang || seen.failure.group == "memory" || interrupted()) {
    return {};
  }
  seen.failure.trigger = notRepeated;
  return {false, seen};
}

}  // namespace

bool dropIncidentalFlaws(Finding& finding, Loader& loader, unsigned worker, Patience patience) {
  bool changed = false;
  const auto attempt = [&](Input plainer) {
    plainer.dropUnnamedImages();
    const std::optional<LoaderFailure> failure = loader.test(plainer, worker, patience).failure;
    if (failure && failsAlike(*failure, finding.failure)) {
      finding.failure = *failure;
      finding.test.input = std::move(plainer);
      changed = true;
    }
  };
  if (finding.failure.trigger.empty() || !finding.test.before.empty()) {
    return false;
  }
  const Input& input = finding.test.input;
  if (soundnessOf(input) == Soundness::Broken) {
    auto draft = neurosis::generator::Draft::of(input.text);
    draft.repair();
    attempt({draft.text(), input.what + "; its errors mended", input.images});
  }
  if (!input.images.empty()) {
    attempt({input.text, input.what + "; its images made plain"});
  }
  return changed;
}

Trial tryInput(const Input& input, Loader& loader, unsigned worker, const Findings& findings) {
  // Waiting out the limit for each input that hits a known hang would leave no time for the rest.
  const bool isBrief = findings.hasHang(input.text.size() > largeInputBytes);
  const Verdict verdict = loader.test(input, worker, isBrief ? Patience::Brief : Patience::Full);
  if (!verdict.failure) {
    return {verdict.loaded};
  }
  const Finding seen{*verdict.failure, {input}};
  if (findings.has(seen.failure)) {
    return {verdict.loaded, seen, true};
  }
  const History history = loader.runner(worker).history();
  const bool isHang = seen.failure.kind == Kind::Hang;
  Finding plainer = seen;
  const bool changed = dropIncidentalFlaws(plainer, loader, worker, isHang ? Patience::Brief : Patience::Full);
  if (findings.has(plainer.failure)) {
    return {verdict.loaded, plainer, true};
  }
  if (!loader.options().persistent && !(isHang && (isBrief || changed))) {
    return {verdict.loaded, plainer};
  }

  for (const Finding* candidate : changed ? std::vector{&std::as_const(plainer), &seen} : std::vector{&seen}) {
    if (const Verdict fresh = loader.testFresh(candidate->test, worker); fresh.failure) {
      if (fresh.failure->key() != candidate->failure.key()) {
        // A process that has run for long may report otherwise: Java then leaves out the frames of frequent exceptions.
        loader.runner(worker).endProcess();
      }
      return {fresh.loaded, Finding{*fresh.failure, candidate->test}};
    }
  }
  const bool mayNeedHistory = loader.options().persistent && !(isHang && isBrief);
  return mayNeedHistory ? explainByHistory(seen, history, loader, worker, findings) : Trial{};
}

}  // namespace datfuzz
