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
      return Finding{*failure, std::move(test), seen.run};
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
  if (findings.hasEarlier(seen)) {
    return {false, seen};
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
  using neurosis::generator::Draft;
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
  const auto mend = [&](void (Draft::*change)(), const char* what) {
    if (soundnessOf(input) == Soundness::Broken) {
      Draft draft = Draft::of(input.text);
      (draft.*change)();
      if (std::string text = draft.text(); text != input.text) {
        attempt({std::move(text), input.what + what, input.images});
      }
    }
  };
  mend(&Draft::repair, "; its errors mended");
  // A wrong number stands before the rest of its record, and would hide the error there.
  mend(&Draft::renumber, "; its records renumbered");
  if (!input.images.empty()) {
    attempt({input.text, input.what + "; its images made plain"});
  }
  return changed;
}

Trial tryInput(const Input& input, std::uint64_t run, Loader& loader, unsigned worker, const Findings& findings) {
  // Waiting out the limit for each input that hits a known hang would leave no time for the rest.
  const bool isBrief = findings.hasHang(input.text.size() > largeInputBytes);
  const Verdict verdict = loader.test(input, worker, isBrief ? Patience::Brief : Patience::Full);
  if (!verdict.failure) {
    return {verdict.loaded};
  }
  const Finding seen{*verdict.failure, {input}, run};
  if (findings.hasEarlier(seen)) {
    return {verdict.loaded, seen};
  }
  const History history = loader.runner(worker).history();
  const bool isHang = seen.failure.kind == Kind::Hang;
  Finding plainer = seen;
  const bool changed = dropIncidentalFlaws(plainer, loader, worker, isHang ? Patience::Brief : Patience::Full);
  if (findings.hasEarlier(plainer)) {
    return {verdict.loaded, plainer};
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
      return {fresh.loaded, Finding{*fresh.failure, candidate->test, run}};
    }
  }
  const bool mayNeedHistory = loader.options().persistent && !(isHang && isBrief);
  return mayNeedHistory ? explainByHistory(seen, history, loader, worker, findings) : Trial{};
}

}  // namespace datfuzz
