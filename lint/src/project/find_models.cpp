// Searching folders for models.
#include <algorithm>

#include "failure.hpp"
#include "project/model_name.hpp"
#include "project/targets.hpp"
#include "system/escape.hpp"

namespace neurosis::cli {
namespace {

class ModelSearch {
 public:
  ModelSearch(Snapshot& snapshot, const Search& search) : snapshot_(snapshot), search_(search) {}

  Targets find() {
    for (const std::string& typed : search_.paths) {
      addTyped(typed);
    }
    Path common = tops_.empty() ? Path() : tops_[0].path;
    for (const Pending& top : tops_) {
      while (!top.path.isWithin(common) && common.parent()) {
        common = common.folder();
      }
    }
    for (Pending& top : tops_) {
      const Folder* workTree = snapshot_.folders().at(top.path).nearestWorkTree;
      top.ignored = workTree ? &ignoredIn(workTree->path, common) : nullptr;
      searchFrom(top);
    }
    targets_.sort();
    return std::move(targets_);
  }

 private:
  struct Pending {
    Path path;
    /// Empty, or with a `/` at its end.
    std::string shown;
    const std::vector<Path>* ignored = nullptr;
  };

  void addTyped(const std::string& typed) {
    const Path& here = snapshot_.currentFolder();
    Path path = here.resolve(typed);
    std::string shown = path.from(here);
    std::optional<EntryKind> kind;
    std::optional<Path> folder;
    try {
      const Path located = snapshot_.locate(here, typed);
      // A plain path through a link is shown as it was typed.
      if (here.route(typed).start != here || typed.find("..") != std::string::npos) {
        shown = located.from(here);
      }
      path = located;
      kind = snapshot_.source().kindOf(path);
      const Destination real = kind == EntryKind::Link ? snapshot_.follow(path) : Destination{path, kind};
      folder = real.kind == EntryKind::Folder ? std::optional(real.path) : std::nullopt;
    } catch (const std::runtime_error&) {
      targets_.addTrouble(snapshot_, path, shown, "read");
      return;
    }
    const bool mayBeExcluded = folder ? *folder != here && folder->isWithin(here) : search_.forceExclude;
    if (mayBeExcluded && snapshot_.isExcluded(folder.value_or(path))) {
      targets_.skippedAny = true;
    } else if (!folder) {
      targets_.add(snapshot_, path, shown, kind == EntryKind::Link);
    } else if (targets_.folders.insert(*folder).second) {
      tops_.push_back({*folder, shown == "." ? "" : shown + '/'});
    }
  }

  /// Git is asked once for each work tree. Without its answer every file is checked, which is the safe side.
  const std::vector<Path>& ignoredIn(const Path& workTree, const Path& below) {
    return ignored_.get(workTree.text(), [&] {
      try {
        return snapshot_.source().ignoredIn(workTree, below);
      } catch (const Failure& failure) {
        targets_.remarks.push_back(std::string("checking ignored files too, since ") + failure.what());
        return std::vector<Path>();
      }
    });
  }

  void searchFrom(const Pending& top) {
    for (std::vector<Pending> pending{top}; !pending.empty();) {
      Pending folder = std::move(pending.back());
      pending.pop_back();
      targets_.visited.push_back(folder.path);
      const Listing& listing = snapshot_.source().list(folder.path);
      if (!listing.problem.empty()) {
        const std::string shown = folder.shown.empty() ? "." : folder.shown.substr(0, folder.shown.size() - 1);
        targets_.troubles.push_back({shown, snapshot_.rootPathOf(folder.path),
                                     "cannot read " + system::printableLine(shown) + ": " + listing.problem});
      }
      if (std::ranges::binary_search(listing.entries, ".git", {}, &Entry::name)) {
        folder.ignored = folder.path == top.path ? folder.ignored : &ignoredIn(folder.path, folder.path);
      }
      for (const Entry& entry : listing.entries) {
        visit(folder, entry, pending);
      }
    }
  }

  void visit(const Pending& folder, const Entry& entry, std::vector<Pending>& pending) {
    const bool isFolder = entry.kind == EntryKind::Folder;
    if (isFolder ? entry.name == ".git" : !isModelName(entry.name)) {
      return;
    }
    Path path = folder.path / entry.name;
    if (folder.ignored && std::ranges::binary_search(*folder.ignored, path)) {
      targets_.skippedAny = targets_.skippedAny || !isFolder;
    } else if (snapshot_.isExcluded(path)) {
      targets_.skippedAny = true;
    } else if (!isFolder) {
      targets_.add(snapshot_, std::move(path), folder.shown + entry.name, entry.kind == EntryKind::Link);
    } else if (!targets_.folders.contains(path)) {
      pending.push_back({std::move(path), folder.shown + entry.name + '/', folder.ignored});
    }
  }

  Snapshot& snapshot_;
  const Search& search_;
  Targets targets_;
  /// The folders that were named.
  std::vector<Pending> tops_;
  Memo<std::vector<Path>> ignored_;
};

}  // namespace

Targets findModels(Snapshot& snapshot, const Search& search) {
  return ModelSearch(snapshot, search).find();
}

}  // namespace neurosis::cli
