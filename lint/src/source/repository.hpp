#pragma once

#include <deque>
#include <functional>

#include "source/changes.hpp"
#include "source/git_tree.hpp"

namespace neurosis::cli {

/// The present state of a repository's files, and the earlier ones that it is judged against.
struct Comparison {
  /// What git tracks. The present state is this tree, unless it is that of the work tree.
  GitTree* tracked = nullptr;
  bool isWorkTree = false;
  /// At least one; several in a merge.
  std::vector<Changes> parents;
};

/// Makes comparisons, which refer to it. All throw `Failure` outside a work tree.
class Repository {
 public:
  explicit Repository(Git git);

  const Path& root();
  /// A merge stopped for conflicts or for --no-commit, and the next commit ends it.
  bool isEndingMerge();

  /// The files of which one changes when `HEAD` moves, or a merge starts or ends. They need not exist.
  std::vector<Path> filesOfHead();
  /// Ends the git processes that wait for requests, until they are needed again. On Windows, the files that they hold
  /// open cannot be deleted.
  void rest() { blobs_.rest(); }

  /// The index against the parents of the next commit. Throws while there are unmerged paths.
  Comparison staged();
  /// The work tree against the same parents.
  Comparison uncommitted();
  /// The work tree against where `HEAD` left this revision.
  Comparison since(const std::string& revision);
  /// A revision against where it left another.
  Comparison between(const std::string& from, const std::string& to);

 private:
  struct Places {
    Path root;
    std::vector<std::string> mergeHeads;
  };

  const Places& places();
  std::vector<std::string> mergeBases(const std::string& revision, const std::string& tip);
  GitTree& indexFrom(system::Process& listing);
  /// Empty if the revision is not there, as before the first commit or in a partial clone.
  GitTree& treeFrom(system::Process& listing);
  Changes changesBetween(GitTree& earlier, const GitTree& later, std::span<const std::string_view> touched = {});
  Comparison workTreeAgainst(const std::function<std::vector<std::string>()>& revisions);
  std::vector<std::string> otherParents();

  Git git_;
  std::unique_ptr<system::Process> askedPlaces_;
  std::optional<Places> places_;
  Blobs blobs_;
  std::deque<GitTree> trees_;
};

}  // namespace neurosis::cli
