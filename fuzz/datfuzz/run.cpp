// `datfuzz run`: replay earlier failures, search for new ones, reduce, report.
#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <limits>
#include <mutex>

#include "datfuzz/campaign_folder.hpp"
#include "datfuzz/files.hpp"
#include "datfuzz/known.hpp"
#include "datfuzz/progress.hpp"
#include "datfuzz/reducer.hpp"
#include "datfuzz/resume.hpp"
#include "datfuzz/text.hpp"
#include "datfuzz/triage.hpp"

namespace datfuzz {
namespace {

/// A loader whose messages never repeat would otherwise fill the disk.
constexpr std::size_t mostFindings = 200;
/// At most this much work is lost if datfuzz is killed.
constexpr double secondsBetweenSaves = 30;

class Campaign {
 public:
  Campaign(const RunOptions& options, InputSupply& supply, Loader& loader, std::vector<KnownFailure> known)
      : options_(options), supply_(supply), loader_(loader), known_(std::move(known)), folder_(options.out) {}

  ExitCode run() {
    Bookmark bookmark = readBookmark(folder_.pathOf("resume.json"), options_.inputs);
    replay();
    if (interrupted()) {
      // The last report still stands, since not all of its failures were tried.
      throw std::runtime_error("interrupted before the search began; the folder's failures are as they were");
    }
    resume(std::move(bookmark));
    save();
    search();
    reduceAll();
    const Report report = save();
    if (options_.sarif) {
      saveFile(*options_.sarif, sarifOf(report));
    }
    progress_.clear();
    printReport(textOf(report));
    progress_.say(fmt::format("{}{}{} in {} ({} loaded) and {:.1f} s; the report is {}",
                              interrupted() ? "interrupted: " : "",
                              report.findings.empty() ? "no failure" : countOf(report.findings.size(), "failure"),
                              report.known.empty() ? "" : fmt::format(" beside {} known", report.known.size()),
                              countOf(runs_, "run"), loaded_, report.seconds, folder_.pathOf("report.json")));
    return report.findings.empty() ? ExitCode::Clean : ExitCode::Failures;
  }

 private:
  void replay() {
    std::vector<EarlierFailure> earlier = folder_.takeEarlierFailures();
    const std::size_t firstKnown = earlier.size();
    for (const KnownFailure& known : known_) {
      earlier.push_back({known.test, true});
    }
    std::size_t failing = 0;
    loader_.inParallel(earlier.size(), [&](std::size_t index, unsigned worker) {
      const Verdict verdict = loader_.testFresh(earlier[index].test, worker);
      Trial trial{verdict.loaded};
      if (verdict.failure) {
        Finding& finding = trial.finding.emplace(Finding{*verdict.failure, earlier[index].test, index + 1});
        finding.isReduced = earlier[index].isReduced;
        finding.isKnown = index >= firstKnown && known_[index - firstKnown].signature == signatureOf(finding.failure);
        if (!finding.isReduced) {
          dropIncidentalFlaws(finding, loader_, worker, Patience::Full);
        }
      }
      const std::scoped_lock lock(lock_);
      failing += trial.finding && index < firstKnown ? 1 : 0;
      if (index >= firstKnown && !(trial.finding && trial.finding->isKnown) && !interrupted()) {
        progress_.say(fmt::format("the known failure {} no longer shows", known_[index - firstKnown].stem));
      }
      record(std::move(trial));
    });
    if (firstKnown > 0 && !interrupted()) {
      progress_.say(fmt::format("replayed {}: {} still failing", countOf(firstKnown, "earlier failure"), failing));
    }
  }

  /// One fault can hide another, so the planned inputs that a mended one stopped are run again.
  void resume(Bookmark bookmark) {
    std::vector<Finding> findings = findings_.all();
    for (Finding& finding : findings) {
      if (auto entry = bookmark.stopped.extract(idOf(finding.failure))) {
        finding.stopped = std::move(entry.mapped());
      }
    }
    findings_.replace(std::move(findings));
    for (const auto& [id, tickets] : bookmark.stopped) {
      bookmark.position.owed.insert(tickets.begin(), tickets.end());
    }
    if (const std::uint64_t before = bookmark.position.totalTaken(); before > 0 && options_.runs != 0U) {
      progress_.say(fmt::format("going on after {} of earlier runs", countOf(before, "input")));
    }
    supply_.resume(std::move(bookmark.position));
  }

  /// Needs `lock_`.
  bool isOver() const {
    const double unlimited = std::numeric_limits<double>::infinity();
    return interrupted() || failed_ || (options_.runs && started_ >= *options_.runs) ||
           elapsed_.seconds() >= options_.seconds.value_or(options_.runs ? unlimited : defaultSearchSeconds) ||
           findings_.unknownCount() >= options_.maxFailures.value_or(mostFindings);
  }

  void search() {
    started_ = runs_;
    loader_.inParallel(loader_.workers(), [&](std::size_t /*task*/, unsigned worker) {
      try {
        while (tryNextInput(worker)) {
        }
      } catch (...) {
        failed_ = true;
        throw;
      }
    });
  }

  bool tryNextInput(unsigned worker) {
    std::unique_lock lock(lock_);
    if (isOver()) {
      return false;
    }
    const Ticket ticket = supply_.take();
    const std::uint64_t run = ++started_;
    lock.unlock();
    Trial trial = tryInput(supply_.inputOf(ticket), run, loader_, worker, findings_);
    lock.lock();
    if (interrupted() && !trial.finding) {
      return false;
    }
    supply_.finish(ticket);
    std::string news;
    if (trial.finding) {
      const LoaderFailure& failure = trial.finding->failure;
      news = fmt::format("found {}: {}", nameOf(failure.kind), failure.cause);
      trial.finding->stopped.assign(failure.kind != Kind::AcceptsInvalid && isPlanned(ticket) ? 1 : 0, ticket);
    }
    const bool isNew = record(std::move(trial));
    if (isNew) {
      progress_.say(news);
    }
    if (isNew || sinceSave_.seconds() > secondsBetweenSaves) {
      save();
    }
    if (const double seconds = elapsed_.seconds(); progress_.isDue()) {
      progress_.show(fmt::format("{:.0f} s: {}, {:.0f} a second, {} loaded, {}", seconds, countOf(runs_, "run"),
                                 static_cast<double>(runs_) / seconds, loaded_,
                                 countOf(findings_.unknownCount(), "failure")));
    }
    return true;
  }

  /// True if it has a new finding. Needs `lock_`.
  bool record(Trial trial) {
    ++runs_;
    loaded_ += trial.loaded ? 1 : 0;
    if (!trial.finding) {
      return false;
    }
    trial.finding->seconds = elapsed_.seconds();
    trial.finding->needsSettings = contains(trial.finding->failure.log, "Sanitizer");
    return findings_.add(std::move(*trial.finding));
  }

  void reduceAll() {
    std::vector<Finding> findings = findings_.all();
    // The slow ones start first, so that the others fit in beside them.
    std::ranges::stable_sort(findings, std::greater(),
                             [](const Finding& finding) { return finding.test.input.bytes(); });
    loader_.inParallel(findings.size(), [&](std::size_t index, unsigned worker) {
      Finding& finding = findings[index];
      if (finding.isKnown || finding.failure.trigger == notRepeated || interrupted()) {
        return;
      }
      if (const std::scoped_lock lock(lock_); progress_.isDue()) {
        progress_.show(
            fmt::format("reducing failure {} of {}; Ctrl-C keeps what there is", index + 1, findings.size()));
      }
      if (!finding.isReduced && options_.reduceSeconds > 0) {
        reduceFinding(finding, loader_, worker, options_.reduceSeconds);
      }
      loader_.completeAccount(finding, worker);
    });
    // Failures that seemed different may have come down to the same.
    findings_.replace(std::move(findings));
  }

  Report save() {
    Report report{options_.out, options_.inputs.seed, runs_, loaded_, elapsed_.seconds(), interrupted()};
    Bookmark bookmark{supply_.position()};
    for (Finding& finding : findings_.all()) {
      bookmark.stopped[idOf(finding.failure)] = finding.stopped;
      const Soundness soundness = soundnessOf(finding.test.input);
      ReportedFinding reported{std::move(finding), soundness};
      reported.command = loader_.commandLine(reported.finding, folder_.store(reported));
      (reported.finding.isKnown ? report.known : report.findings).push_back(std::move(reported));
    }
    std::ranges::stable_sort(report.findings, {}, [](const ReportedFinding& reported) {
      return std::tuple(reported.soundness, reported.finding.failure.kind, reported.finding.run);
    });
    folder_.save(report);
    saveBookmark(folder_.pathOf("resume.json"), options_.inputs, bookmark);
    if (options_.junit) {
      saveFile(*options_.junit, junitOf(report));
    }
    sinceSave_ = {};
    return report;
  }

  const RunOptions& options_;
  InputSupply& supply_;
  Loader& loader_;
  std::vector<KnownFailure> known_;
  Stopwatch elapsed_;
  Findings findings_;
  std::atomic<bool> failed_ = false;

  /// Guards all below, and `supply_`.
  std::mutex lock_;
  CampaignFolder folder_;
  Progress progress_;
  Stopwatch sinceSave_;
  std::uint64_t started_ = 0;
  std::uint64_t runs_ = 0;
  std::uint64_t loaded_ = 0;
};

/// A report that cannot be written should show before the night's work, and must not replace an input.
void checkOutputs(const RunOptions& options) {
  for (const std::optional<std::string>& path : {options.junit, options.sarif}) {
    if (!path) {
      continue;
    }
    if (!pathExists(folderOf(*path)) && absolute(folderOf(*path)) != absolute(options.out)) {
      throw std::runtime_error(fmt::format("cannot write '{}': there is no folder '{}'", *path, folderOf(*path)));
    }
    refuseToReplace(*path, options.loader.command);
    refuseToReplace(*path, {options.inputs.dictionary.value_or("")});
  }
}

}  // namespace

ExitCode run(const RunOptions& options) {
  std::vector<KnownFailure> known = readKnownFailures(options.known, options.out);
  const auto holds = [&](const char* entry) { return pathExists(options.out + "/" + entry); };
  if ((options.runs == 0U || options.seconds == 0.0) && !holds("report.json") && !holds("earlier") && !holds("known")) {
    throw std::runtime_error(fmt::format("there is no campaign in '{}' to replay", options.out));
  }
  checkOutputs(options);
  InputSupply supply(options.inputs, options.loader);
  Loader loader(options.loader, options.jobs.value_or(neurosis::system::usableCores()));
  loader.requireExampleLoads();
  return Campaign(options, supply, loader, std::move(known)).run();
}

}  // namespace datfuzz
