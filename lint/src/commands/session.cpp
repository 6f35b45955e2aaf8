#include "commands/session.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "commands/common.hpp"
#include "project/model_name.hpp"
#include "system/escape.hpp"

namespace neurosis::cli {

bool readsStandardInput(const Arguments& arguments) {
  return std::ranges::count(arguments.operands, "-") > 0 ||
         (arguments.operands.empty() && arguments.has("--stdin-filename"));
}

Session::Session(const Arguments& arguments)
    : arguments_(arguments), paths_(arguments.operands), onDisk_(disk_, system::currentFolder()) {
  if (std::ranges::count(paths_, "") > 0) {
    throw Failure("a path is empty");
  }
  layStandardInput();
  compare();
  const bool isInGit = comparison_ && !comparison_->isWorkTree;
  if (isInGit || buffers_) {
    snapshot_.emplace(isInGit ? static_cast<Source&>(*comparison_->tracked) : *buffers_, onDisk_.currentFolder());
  }
  if (const auto typed = arguments.value("--config")) {
    // A file that was named but is no part of the commit is still the one meant.
    const Path file = locate(*typed);
    snapshot().choose(&(snapshot().source().kindOf(file) ? snapshot() : onDisk_).configurationAt(file));
    onDisk_.choose(snapshot().chosen());
  }
  if (const auto typed = arguments.value("--baseline")) {
    search_.baseline = locate(*typed);
  }
  if (comparison_) {
    histories_ = historiesOf(snapshot(), comparison_->parents);
    narrowSearch();
  }
  if (isInGit) {
    snapshot().explainMissingBy(disk_, TextureFile::Status::NotAdded);
  }
}

Path Session::usersFolder() {
  const std::optional<std::string> prefix = isStaged_ ? system::environment("GIT_PREFIX") : std::nullopt;
  return prefix ? repository_->root().resolve(*prefix) : onDisk_.currentFolder();
}

Path Session::locate(const std::string& typed) {
  return attempt("cannot open " + system::printableLine(typed),
                 [&] { return onDisk_.locate(onDisk_.currentFolder(), typed); });
}

void Session::layStandardInput() {
  const std::optional<std::string> name = arguments_.value("--stdin-filename");
  if (!readsStandardInput(arguments_)) {
    if (name) {
      throw Failure("--stdin-filename names standard input, so give - as a path");
    }
    return;
  }
  std::erase(paths_, "-");
  standardInput_ = locate(paths_.emplace_back(name.value_or("<stdin>")));
  const Bytes bytes = attempt("cannot read standard input", Bytes::ofStandardInput);
  buffers_.emplace(disk_, std::map<Path, Bytes>{{*standardInput_, bytes}});
}

void Session::compare() {
  // The pre-commit framework sets the first two for --from-ref and before a push. Git sets the last during a commit.
  const bool isHook = arguments_.has("--pre-commit");
  const auto from = isHook ? system::environment("PRE_COMMIT_FROM_REF") : std::nullopt;
  const auto to = from ? system::environment("PRE_COMMIT_TO_REF") : std::nullopt;
  isStaged_ = arguments_.has("--staged") || (isHook && !to && system::environment("GIT_INDEX_FILE"));
  revision_ = to ? from : arguments_.value("--since");
  if (!isStaged_ && !revision_) {
    return;
  }
  Repository& repository = repository_.emplace(Git::here());
  if (isStaged_) {
    comparison_ = repository.staged();
    revision_ = "HEAD";
  } else {
    comparison_ = to ? repository.between(*revision_, *to) : repository.since(*revision_);
  }
  for (Changes& changes : comparison_->parents) {
    if (standardInput_) {
      changes.addUnsaved(*standardInput_);
    }
  }
}

Targets Session::findTargets() {
  if (!comparison_ || standardInput_) {
    return findOnDisk();
  }
  std::vector<std::pair<Path, bool>> known;
  for (const TreeFile& file : comparison_->tracked->files()) {
    if (isModelName(file.path) && file.kind != EntryKind::Folder) {
      known.emplace_back(repository_->root() / file.path, file.kind == EntryKind::Link);
    }
  }
  Targets targets = findAffected(snapshot(), *histories_[0], known, search_);
  addSubmodules(targets);
  return targets;
}

/// Git tells only that a submodule has changed, so all of its models are checked, as are those in one that are named.
void Session::addSubmodules(Targets& targets) {
  if (!comparison_->isWorkTree) {
    return;
  }
  Search search{.forceExclude = true};
  for (const Path& submodule : comparison_->tracked->submodules()) {
    const bool isAffected = histories_[0]->changeAt(submodule) != nullptr && isUnderPaths(submodule);
    if (isAffected && disk_.kindOf(submodule / ".git")) {
      search.paths.push_back(submodule.from(snapshot().currentFolder()));
    } else if (isAffected) {
      targets.remarks.push_back(
          fmt::format("the submodule {} has changed, but is not checked out", snapshot().shown(submodule)));
    }
    std::ranges::copy_if(paths_, std::back_inserter(search.paths),
                         [&](const std::string& typed) { return locate(typed).isWithin(submodule); });
  }
  Targets inside = findModels(snapshot(), search);
  for (Target& target : inside.models) {
    target.hasHistory = false;
    targets.models.push_back(std::move(target));
  }
  std::ranges::move(inside.troubles, std::back_inserter(targets.troubles));
  targets.sort();
}

Targets Session::findChangedModels() {
  Targets targets = findAffected(snapshot(), *histories_[0], {}, search_);
  addSubmodules(targets);
  return targets;
}

Targets Session::findOnDisk() {
  const bool isHook = arguments_.has("--pre-commit");
  if (paths_.empty() && !isHook) {
    paths_ = {"."};
  }
  Targets targets = findModels(snapshot(), {paths_, isHook || arguments_.has("--force-exclude")});
  if (targets.models.empty() && targets.troubles.empty() && !targets.skippedAny && !paths_.empty()) {
    throw Failure("no .dat file found under " + system::printableLine(fmt::format("{}", fmt::join(paths_, ", "))));
  }
  return targets;
}

void Session::narrowSearch() {
  // At the end of a merge with conflicts, the framework names only the files that had one.
  const bool isHook = arguments_.has("--pre-commit");
  search_.pathsAreChanges = isHook && !repository_->isEndingMerge();
  search_.jobs = jobsIn(arguments_);
  for (const std::string& typed : paths_) {
    const Path path = locate(typed);
    if (!snapshot().source().kindOf(path) && !disk_.kindOf(path) && !histories_[0]->earlier().source().kindOf(path)) {
      throw Failure(system::printableLine(typed) + " is neither in the commit nor on disk");
    }
    if (!isHook || search_.pathsAreChanges) {
      // A link to a folder stands for that folder.
      const Destination real = disk_.follow(path.folder(), path.name());
      search_.paths.add(real.kind == EntryKind::Folder ? real.path : path);
    }
  }
}

bool Session::hasRead(const system::FileIdentity& file) {
  const auto isThatFile = [&](const Path& path) {
    const std::optional<system::Stamp> stamp = system::stampOf(path);
    return stamp && stamp->identity == file;
  };
  return std::ranges::any_of(disk_.pathsRead(), isThatFile) ||
         (snapshot_ && std::ranges::any_of(snapshot_->source().pathsRead(), isThatFile)) ||
         (standardInput_ && buffers_->read(*standardInput_).stamp().identity == file);
}

}  // namespace neurosis::cli
