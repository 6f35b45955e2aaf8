// `diff`: how two versions of a model differ in what they draw.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "commands/common.hpp"
#include "commands/session.hpp"
#include "project/model_name.hpp"
#include "report/differences.hpp"
#include "system/escape.hpp"

namespace neurosis::cli {
namespace {

struct Compared {
  std::vector<ComparedModel> models{};
  std::vector<Trouble> troubles{};
};

Document readWhole(const Bytes& bytes, const std::string& shown, unsigned jobs) {
  Document document = readModel(bytes, 0, jobs);
  bytes.requireWhole();
  if (!document.isWhole()) {
    throw Failure(shown == "-" ? "it has format errors, which `datlint check` shows"
                               : "it has format errors; see them with: datlint check " + system::shellWord(shown));
  }
  return document;
}

Compared compareFiles(const Arguments& arguments) {
  const std::vector<std::string>& paths = arguments.operands;
  if (paths.size() != 2 || (paths[0] == "-" && paths[1] == "-")) {
    throw Failure("diff takes two models, or --since REV");
  }
  Session session(arguments);
  const unsigned jobs = jobsIn(arguments);
  // The model holds nothing of the text, which can so be let go before the next is read.
  const auto load = [&](const std::string& typed) {
    const Path path = typed == "-" ? *session.standardInput() : session.locate(typed);
    return attempt("cannot compare " + system::printableLine(typed), [&] {
      return readWhole(session.snapshot().source().read(session.snapshot().follow(path).path), typed, jobs).model;
    });
  };
  const Model before = load(paths[0]);
  return {{{paths[0], paths[1], differenceOf(before, load(paths[1]), jobs)}}};
}

Compared compareWithHistory(const Arguments& arguments) {
  if (readsStandardInput(arguments)) {
    throw Failure("diff --since reads the work tree, not standard input");
  }
  Session session(arguments);
  Snapshot& snapshot = session.snapshot();
  History& history = *session.histories()[0];
  Targets targets = session.findChangedModels();
  if (const auto first = std::ranges::find(targets.models, false, &Target::hasHistory); first != targets.models.end()) {
    targets.troubles.push_back(
        {first->shown, snapshot.rootPathOf(first->path),
         fmt::format("cannot compare the models of a submodule, such as {}; run this command inside it",
                     system::printableLine(first->shown))});
    std::erase_if(targets.models, [](const Target& target) { return !target.hasHistory; });
  }
  printRemarks(targets);
  std::vector<ComparedModel> models(targets.models.size());
  const auto compare = [&](std::size_t model, const Bytes& bytes, unsigned jobs) {
    const Target& target = targets.models[model];
    const Document now = readWhole(bytes, target.shown, jobs);
    models[model].path = target.shown;
    if (const auto former = history.formerPathOf(target.path)) {
      models[model].oldPath = former->from(snapshot.currentFolder());
      if (const auto earlier = history.load(*former, target.file(), bytes, jobs);
          earlier && earlier->document.isWhole()) {
        models[model].difference = differenceOf(earlier->document.model, now.model, jobs);
      }
    }
  };
  forEachModel(snapshot, targets, jobsIn(arguments), compare, "compare");
  // A change of layout alone is not worth a line.
  std::erase_if(models, [](const ComparedModel& model) {
    return model.path.empty() || (model.path == model.oldPath && model.difference && model.difference->isIdentical);
  });

  std::set<std::string> renamed;
  std::ranges::transform(models, std::inserter(renamed, renamed.end()), &ComparedModel::oldPath);
  for (const FileChange& change : history.changes().files) {
    std::string shown = change.path.from(snapshot.currentFolder());
    if (isModelName(shown) && change.before && !change.after && !renamed.contains(shown) &&
        session.isUnderPaths(change.path) && !snapshot.isExcluded(change.path)) {
      models.push_back({.oldPath = std::move(shown)});
    }
  }
  return {std::move(models), std::move(targets.troubles)};
}

}  // namespace

Exit runDiff(const Arguments& arguments) {
  constexpr auto formats = std::to_array<std::string_view>({"text", "json"});
  const std::string format = arguments.value("--format").value_or("text");
  if (std::ranges::count(formats, format) == 0) {
    throw Failure("--format: " + describeUnknown("format", format, formats));
  }
  const bool usesHistory = arguments.has("--since");
  const auto [models, troubles] = usesHistory ? compareWithHistory(arguments) : compareFiles(arguments);
  printOutput(format == "json" ? differencesAsJson(models, troubles) : differencesAsText(models, usesHistory));
  printTroubles(troubles);
  if (!troubles.empty()) {
    return Exit::Trouble;
  }
  return std::ranges::all_of(models, &ComparedModel::drawsTheSame) ? Exit::Passed : Exit::Failed;
}

}  // namespace neurosis::cli
