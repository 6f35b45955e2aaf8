// Which models a run is about.
#pragma once

#include <functional>
#include <span>

#include "failure.hpp"
#include "neurosis/text.hpp"
#include "project/history.hpp"

namespace neurosis::cli {

struct Target {
  Path path;
  /// From the current folder.
  std::string shown;
  /// Where the path leads, if it is a link.
  std::optional<Path> linked{};
  /// False in a submodule, whose earlier state is not in this repository.
  bool hasHistory = true;

  const Path& file() const { return linked ? *linked : path; }
};

struct Targets {
  /// By `shown`, each once.
  std::vector<Target> models;
  /// The folders that were searched whole.
  std::set<Path> folders;
  /// Those, and the folders in them that were not left out.
  std::vector<Path> visited;
  std::vector<Trouble> troubles;
  /// What the user should know about the search: printable sentences without a full stop.
  std::vector<std::string> remarks;
  /// Something was left out on purpose, so finding no model is no mistake.
  bool skippedAny = false;

  /// A link that cannot be followed becomes a trouble.
  void add(Snapshot& snapshot, Path path, std::string shown, bool isLink);
  /// For the exception that is being handled.
  void addTrouble(Snapshot& snapshot, const Path& path, const std::string& shown, std::string_view verb);
  void sort();
  bool hasSearched(const Path& path) const { return isAtOrBelow(folders, path); }
};

struct Search {
  /// Files and folders, as typed.
  std::vector<std::string> paths{};
  /// Applies "exclude" to files that are named, too.
  bool forceExclude = false;
};

Targets findModels(Snapshot& snapshot, const Search& search);

/// Paths from the command line. They match in any letter case, since on Windows git's spelling may not be the disk's.
class NamedPaths {
 public:
  void add(const Path& path) { folded_.insert(fold(path)); }
  bool contains(const Path& path) const { return folded_.contains(fold(path)); }
  /// Whether it is at or below one of them, or there are none.
  bool cover(const Path& path) const { return folded_.empty() || isAtOrBelow(folded_, fold(path)); }

 private:
  static Path fold(const Path& path) { return Path(foldCase(path.text())); }

  std::set<Path> folded_;
};

struct AffectedSearch {
  /// Only the models that these cover.
  NamedPaths paths{};
  /// The paths are instead the changed models themselves, as a hook runner has chosen them.
  bool pathsAreChanges = false;
  /// From --baseline.
  std::optional<Path> baseline{};
  unsigned jobs = 1;
};

/// The models that have changed since `history`, and those whose textures or settings have. `known` are the models
/// that git tracks, changed or not, and whether each is a link.
Targets findAffected(Snapshot& snapshot, History& history, const std::vector<std::pair<Path, bool>>& known,
                     const AffectedSearch& search);

/// From this size on, a model is worth more than one thread.
inline constexpr std::uint64_t largeModelBytes = std::uint64_t{4} << 20;

/// Calls `work(index, bytes, jobs)` for each model: small ones side by side, large ones in turn with every thread.
/// What cannot be read, and any `Failure` of `work`, is added to the troubles.
void forEachModel(Snapshot& snapshot, Targets& targets, unsigned jobs,
                  const std::function<void(std::size_t, const Bytes&, unsigned)>& work,
                  std::string_view verb = "check");

}  // namespace neurosis::cli
