#include "commands/check_run.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/common.hpp"
#include "commands/heirs.hpp"
#include "commands/lfs_pointers.hpp"
#include "commands/listing_room.hpp"
#include "commands/scenes.hpp"
#include "project/advice.hpp"
#include "report/describe.hpp"
#include "system/escape.hpp"

namespace neurosis::cli {
namespace {

struct CheckedModel {
  FileReport file;
  PointerTextures pointers{};
  /// By rule. Empty if nothing is or would be fixed.
  std::vector<std::size_t> fixed{};
  Patch patch{};
  bool isLeftUnfixed = false;
};

class Checker {
 public:
  Checker(Session& session, Outputs& outputs, const CheckPlan& plan)
      : session_(session),
        plan_(plan),
        targets_(session.findTargets()),
        baselines_(session, outputs, targets_, plan.baselineMode),
        room_(plan.limitInRun) {}

  CheckRun run() {
    printRemarks(targets_);
    std::vector<std::optional<CheckedModel>> models(targets_.models.size());
    Heirs heirs;
    forEachModel(session_.snapshot(), targets_, plan_.jobs, [&](std::size_t model, const Bytes& bytes, unsigned jobs) {
      const Request request = requestFor(model, jobs);
      Analysis analysis = analyse(session_.snapshot(), targets_.models[model], bytes, request);
      if (!heirs.claim(model, targets_.models[model], analysis)) {
        models[model] = conclude(model, bytes, request, analysis);
      }
    });
    checkHeirs(heirs, models);
    CheckRun all{newReport(), {}, adviceOnSettings(session_.snapshot(), targets_)};
    Report& report = all.report;
    report.fixing = plan_.fixing;
    report.withUnsafeFixes = plan_.fixesUpTo == Safety::Unsafe;
    report.listsOld = session_.isStaged();
    gather(models, all);
    report.staleBaselineEntries = baselines_.finish(all.remarks);
    scenes_.finish(report);
    report.troubles = std::move(targets_.troubles);
    return all;
  }

 private:
  Request requestFor(std::size_t model, unsigned jobs) {
    const Target& target = targets_.models[model];
    Request request{.rules = plan_.rules,
                    .options = {.limitPerRule = plan_.limit, .jobs = jobs, .keepsOld = session_.isStaged()},
                    .fixing = plan_.fixing,
                    .baseline = session_.chosenBaseline(),
                    .recordsUpTo = baselines_.recordsUpTo(target),
                    .histories = session_.histories()};
    request.options.markedPerRule = plan_.needsScenes ? mostMarkedFindings : 0;
    if (plan_.fixing != Fixing::None) {
      request.options.gather = plan_.fixesUpTo;
      request.fixing = system::isReadOnly(target.file()) ? Fixing::Preview : plan_.fixing;
    }
    for (const Level level : shownLevels) {
      if (plan_.limit > plan_.limitInEveryFile && room_.isFull(model, level)) {
        request.options.limitAt[static_cast<std::size_t>(level)] = plan_.limitInEveryFile;
      }
    }
    return request;
  }

  /// These wait until all have laid their claims.
  void checkHeirs(const Heirs& heirs, std::vector<std::optional<CheckedModel>>& models) {
    const std::vector<Heirs::Claimant> claimants = heirs.decide();
    Targets waiting;
    for (const Heirs::Claimant& claimant : claimants) {
      waiting.models.push_back(targets_.models[claimant.model]);
    }
    forEachModel(session_.snapshot(), waiting, plan_.jobs, [&](std::size_t index, const Bytes& bytes, unsigned jobs) {
      const std::size_t model = claimants[index].model;
      Request request = requestFor(model, jobs);
      request.mayInherit = claimants[index].inherits;
      Analysis analysis = analyse(session_.snapshot(), targets_.models[model], bytes, request);
      models[model] = conclude(model, bytes, request, analysis);
    });
    std::ranges::move(waiting.troubles, std::back_inserter(targets_.troubles));
  }

  CheckedModel conclude(std::size_t model, const Bytes& bytes, const Request& request, Analysis& analysis) {
    Snapshot& snapshot = session_.snapshot();
    const Target& target = targets_.models[model];
    CheckedModel checked{{.path = target.shown, .rootPath = snapshot.rootPathOf(target.path)}};
    checked.isLeftUnfixed = analysis.fixedText && request.fixing != plan_.fixing;
    if (analysis.fixedText && !checked.isLeftUnfixed) {
      if (plan_.fixing == Fixing::Apply) {
        attempt("cannot write its fixes", [&] { saveModel(target, *analysis.fixedText, bytes); });
      } else {
        checked.patch =
            patchForModel(snapshot, target, bytes.view(), *analysis.fixedText, analysis.changes, request.options.jobs);
      }
      checked.fixed = std::move(analysis.fixed);
    }
    checked.pointers = pointerTexturesIn(analysis);

    FileReport& file = checked.file;
    const Configuration* configuration = snapshot.configurationFor(target.path.folder());
    file.failOn =
        plan_.failOn.value_or((configuration ? configuration->failOn() : std::nullopt).value_or(Level::Error));
    describeFile(file, analysis.result, plan_.needsShape);
    if (plan_.limit > plan_.limitInEveryFile) {
      room_.add(model, file);
    }
    if (plan_.needsScenes) {
      scenes_.offer(file, analysis, request.options.jobs);
    }
    bytes.requireWhole();
    file.hasChangedExcuses = baselines_.review(model, analysis, plan_.rules);
    return checked;
  }

  void gather(std::vector<std::optional<CheckedModel>>& models, CheckRun& all) const {
    Report& report = all.report;
    report.files.reserve(models.size());
    std::vector<PointerTextures> pointers;
    // A link and its target give the same patch.
    std::set<Path> fixedFiles;
    for (std::size_t index = 0; index < models.size(); ++index) {
      if (!models[index]) {
        continue;
      }
      CheckedModel& model = *models[index];
      if (model.isLeftUnfixed) {
        all.remarks += fmt::format("{} is read-only, and was not fixed.\n", system::printableLine(model.file.path));
      }
      if (!model.fixed.empty() && fixedFiles.insert(targets_.models[index].file()).second) {
        std::ranges::transform(report.fixed, model.fixed, report.fixed.begin(), std::plus{});
        std::ranges::move(model.patch, std::back_inserter(all.patches));
      }
      report.files.push_back(std::move(model.file));
      pointers.push_back(std::move(model.pointers));
    }
    report.fixedFiles = fixedFiles.size();
    sayPointersOnce(report.files, pointers);
  }

  Session& session_;
  const CheckPlan& plan_;
  Targets targets_;
  Baselines baselines_;
  ListingRoom room_;
  Scenes scenes_;
};

}  // namespace

CheckRun checkModels(Session& session, Outputs& outputs, const CheckPlan& plan) {
  return Checker(session, outputs, plan).run();
}

}  // namespace neurosis::cli
