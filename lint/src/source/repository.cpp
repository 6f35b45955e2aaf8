// Each comparison starts all the git processes that it can before it waits for any.
#include "source/repository.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "failure.hpp"
#include "neurosis/text.hpp"
#include "system/escape.hpp"
#include "system/runtime.hpp"

namespace neurosis::cli {
namespace {

std::unique_ptr<system::Process> listIndex(const Git& git) {
  return git.start({"ls-files", "--stage", "-z", "--full-name", "--", ":/"});
}

std::unique_ptr<system::Process> listRevision(const Git& git, const std::string& revision) {
  return git.start({"ls-tree", "-r", "-z", "--full-tree", "--end-of-options", revision});
}

std::optional<EntryKind> kindIn(const GitTree& tree, std::string_view path) {
  const TreeFile* file = tree.find(path);
  return file ? std::optional(file->kind) : std::nullopt;
}

/// Why git finds no merge base, and what to fetch.
std::string describeNoBase(const Git& git, const std::string& revision) {
  const bool isShallow = git.ask({"rev-parse", "--is-shallow-repository"}).starts_with("true");
  const bool isKnown =
      git.start({"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"})->finish().succeeded();
  std::vector<std::string> fetch{"git", "fetch"};
  if (isShallow) {
    fetch.emplace_back("--unshallow");
  }
  // A clone of one branch fetches another only if it is named.
  const std::string remotes = git.ask({"remote"});
  bool isOfRemote = false;
  for (const std::string_view remote : recordsIn(remotes, '\n')) {
    if (!isKnown && revision.starts_with(fmt::format("{}/", remote))) {
      isOfRemote = true;
      fetch.emplace_back(remote);
      fetch.push_back(fmt::format("+{}:refs/remotes/{}", revision.substr(remote.size() + 1), revision));
    }
  }
  // No fetch makes a local branch.
  const bool isBranchName = revision.find_first_of("~^@") == std::string::npos &&
                            revision.find_first_not_of("0123456789abcdef") != std::string::npos;
  if (!isKnown && !isOfRemote && isBranchName && !remotes.empty()) {
    return fmt::format(
        "git knows no revision {}; for a branch of the remote give {}, and for a tag run `git fetch --tags`",
        quote(revision, 120), quote(fmt::format("{}/{}", recordsIn(remotes, '\n').front(), revision), 120));
  }
  if (isShallow) {
    return fmt::format(
        "this shallow clone lacks the commit where the branch left {}; run `{}`, or check out with fetch-depth: 0 on "
        "GitHub and GIT_DEPTH: 0 on GitLab",
        quote(revision, 120), system::shellLine(fetch));
  }
  return isKnown ? fmt::format("{} has no commit in common with this branch", quote(revision, 120))
                 : fmt::format("git knows no revision {}; correct it, or run `{}`", quote(revision, 120),
                               system::shellLine(fetch));
}

}  // namespace

Repository::Repository(Git git)
    : git_(std::move(git)),
      askedPlaces_(git_.start({"rev-parse", "--show-toplevel", "--absolute-git-dir"})),
      blobs_(git_) {}

const Repository::Places& Repository::places() {
  if (!places_) {
    const std::string answer = answerOf(*askedPlaces_);
    const std::vector<std::string_view> lines = split(answer, "\n");
    const Path mergeHead = Path(lines.at(1)) / "MERGE_HEAD";
    const Bytes heads = system::kindOf(mergeHead) ? Bytes::ofFile(mergeHead) : Bytes();
    const std::vector<std::string_view> ids = recordsIn(heads.view(), '\n');
    places_ = {Path(lines[0]), {ids.begin(), ids.end()}};
  }
  return *places_;
}

const Path& Repository::root() {
  return places().root;
}

bool Repository::isEndingMerge() {
  return !places().mergeHeads.empty();
}

std::vector<Path> Repository::filesOfHead() {
  std::vector<std::string> question{"rev-parse"};
  // Without a branch, this fails and prints nothing.
  const auto branch = git_.start({"symbolic-ref", "--quiet", "HEAD"});
  branch->finish();
  std::vector<std::string_view> names = recordsIn(branch->output, '\n');
  names.insert(names.end(), {"HEAD", "MERGE_HEAD", "packed-refs", "reftable/tables.list"});
  for (const std::string_view name : names) {
    question.insert(question.end(), {"--git-path", std::string(name)});
  }
  const std::string answer = git_.ask(question);
  std::vector<Path> files;
  for (const std::string_view written : recordsIn(answer, '\n')) {
    files.push_back(root().resolve(written));
  }
  return files;
}

std::vector<std::string> Repository::otherParents() {
  std::vector<std::string> parents = places().mergeHeads;
  // The hook of a merge without conflicts runs before MERGE_HEAD is written. Git names the other sides like this.
  constexpr std::string_view prefix = "GITHEAD_";
  for (const std::string& setting : system::wholeEnvironment()) {
    if (setting.starts_with(prefix) && !isEndingMerge()) {
      parents.push_back(setting.substr(prefix.size(), setting.find('=') - prefix.size()));
    }
  }
  return parents;
}

std::vector<std::string> Repository::mergeBases(const std::string& revision, const std::string& tip) {
  const auto asked = git_.start({"merge-base", "--all", "--end-of-options", revision, tip});
  places();
  if (!asked->finish().succeeded()) {
    throw Failure(describeNoBase(git_, revision));
  }
  const std::vector<std::string_view> ids = recordsIn(asked->output, '\n');
  return {ids.begin(), ids.end()};
}

GitTree& Repository::indexFrom(system::Process& listing) {
  const Path& top = root();
  GitTree& index = trees_.emplace_back(top, blobs_, answerOf(listing));
  const auto empty = std::ranges::find_if(index.files(), &TreeFile::isEmpty);
  if (empty != index.files().end()) {
    // `git add -N` lists a file as empty, but a commit leaves it out. So does a diff against the empty tree.
    const std::string emptyTree = empty->id.size() == 40
                                      ? "4b825dc642cb6eb9a060e54bf8d69288fbee4904"
                                      : "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321";
    const std::string added =
        git_.ask({"diff-index", "--cached", "--name-only", "-z", "--ita-invisible-in-index", emptyTree});
    index.keepEmptyFiles(recordsIn(added));
  }
  return index;
}

GitTree& Repository::treeFrom(system::Process& listing) {
  return trees_.emplace_back(root(), blobs_, listing.finish().succeeded() ? std::move(listing.output) : "");
}

/// `touched` are the paths at which the work tree differs from `later`, and stands in for it.
Changes Repository::changesBetween(GitTree& earlier, const GitTree& later, std::span<const std::string_view> touched) {
  std::vector<TreeFile> differing;
  std::ranges::set_symmetric_difference(
      earlier.files(), later.files(), std::back_inserter(differing), [](const TreeFile& left, const TreeFile& right) {
        return std::tie(left.path, left.id, left.kind) < std::tie(right.path, right.id, right.kind);
      });
  std::map<std::string_view, bool> isOnDisk;
  for (const TreeFile& file : differing) {
    isOnDisk.emplace_hint(isOnDisk.end(), file.path, false);
  }
  for (const std::string_view path : touched) {
    // An untracked repository is listed as "name/".
    isOnDisk[path.substr(0, path.size() - (path.ends_with('/') ? 1 : 0))] = true;
  }
  Changes changes{&earlier, {}};
  for (const auto& [path, onDisk] : isOnDisk) {
    FileChange& change =
        changes.files.emplace_back(FileChange{root() / path, kindIn(earlier, path), kindIn(later, path)});
    if (onDisk) {
      change.after = system::kindOf(change.path);
      change.isEmptyNow =
          change.after == EntryKind::File && system::stampOf(change.path).value_or(system::Stamp{}).size == 0;
    } else {
      change.isEmptyNow = change.after && later.find(path)->isEmpty();
    }
  }
  return changes;
}

Comparison Repository::staged() {
  const auto indexListing = listIndex(git_);
  const auto headListing = listRevision(git_, "HEAD");
  GitTree& index = indexFrom(*indexListing);
  if (!index.unmerged().empty()) {
    throw Failure(system::printableLine(index.unmerged()) + " is not merged yet, so there is no commit to check");
  }
  Comparison comparison{&index, false, {changesBetween(treeFrom(*headListing), index)}};
  for (const std::string& parent : otherParents()) {
    comparison.parents.push_back(changesBetween(treeFrom(*listRevision(git_, parent)), index));
  }
  return comparison;
}

Comparison Repository::workTreeAgainst(const std::function<std::vector<std::string>()>& revisions) {
  const auto indexListing = listIndex(git_);
  const auto touchedListing =
      git_.start({"ls-files", "-z", "--modified", "--others", "--exclude-standard", "--full-name", "--", ":/"});
  const std::vector<std::string> parents = revisions();
  Comparison comparison{&indexFrom(*indexListing), true, {}};
  std::string touched = answerOf(*touchedListing);
  // That list has a submodule that is at another commit, but not one whose files were edited.
  std::vector<std::string> question{"diff-files", "--name-only", "-z", "--ignore-submodules=none", "--"};
  for (const Path& submodule : comparison.tracked->submodules()) {
    question.push_back(":(top,literal)" + submodule.from(root()));
  }
  touched += comparison.tracked->submodules().empty() ? "" : git_.ask(question);
  for (const std::string& parent : parents) {
    GitTree& earlier = treeFrom(*listRevision(git_, parent));
    comparison.parents.push_back(changesBetween(earlier, *comparison.tracked, recordsIn(touched)));
  }
  return comparison;
}

Comparison Repository::uncommitted() {
  return workTreeAgainst([&] {
    std::vector<std::string> parents = otherParents();
    parents.insert(parents.begin(), "HEAD");
    return parents;
  });
}

Comparison Repository::since(const std::string& revision) {
  // The hook's hints name HEAD, and must meet the hook's findings: in a merge too, and before the first commit.
  return revision == "HEAD" ? uncommitted() : workTreeAgainst([&] { return mergeBases(revision, "HEAD"); });
}

Comparison Repository::between(const std::string& from, const std::string& to) {
  const auto tipListing = listRevision(git_, to);
  const std::vector<std::string> bases = mergeBases(from, to);
  Comparison comparison{&trees_.emplace_back(root(), blobs_, answerOf(*tipListing)), false, {}};
  for (const std::string& base : bases) {
    comparison.parents.push_back(changesBetween(treeFrom(*listRevision(git_, base)), *comparison.tracked));
  }
  return comparison;
}

}  // namespace neurosis::cli
