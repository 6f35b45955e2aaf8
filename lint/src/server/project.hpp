#pragma once

#include "project/analysis.hpp"
#include "server/watched_source.hpp"
#include "source/repository.hpp"

namespace neurosis::server {

/// Which project a model belongs to.
struct ProjectPlace {
  /// What would be the current folder of `datlint check`.
  Path folder;
  /// Nothing if there is no history.
  std::optional<Path> workTree;

  auto operator<=>(const ProjectPlace&) const = default;
};

/// The files and the history around some open models. It is kept between keystrokes, until any of them changes.
class Project {
 public:
  Project(std::unique_ptr<WatchedSource> source, const ProjectPlace& place);

  cli::Snapshot& snapshot() { return snapshot_; }
  std::span<const std::unique_ptr<cli::History>> histories() const { return histories_; }
  /// Why a work tree has no history here. Otherwise empty.
  const std::string& historyTrouble() const { return historyTrouble_; }

  /// Says that the file's text is in an editor, and may differ from what git has seen.
  void addUnsaved(const Path& file);
  /// Whether the file was created or renamed after git was asked what has changed.
  bool predates(const Path& file);

  /// Once it is, it stays so.
  bool isOutdated() const { return isOutdated_; }
  void outdate() { isOutdated_ = true; }
  /// Looks for changes on the disk, and ends the git processes that wait for requests.
  void review();

  /// A number that stands for an image file's contents, and its size.
  struct Picture {
    std::uint64_t number;
    std::uint64_t bytes;
  };
  const Picture& pictureAt(const Path& file);

 private:
  void askGit(const Path& workTree);

  std::unique_ptr<WatchedSource> source_;
  cli::Snapshot snapshot_;
  std::optional<cli::Repository> repository_;
  cli::Comparison comparison_;
  std::vector<std::unique_ptr<cli::History>> histories_;
  std::string historyTrouble_;
  cli::Memo<Picture> pictures_;
  bool isOutdated_ = false;
};

/// Finds the project of each open model. One that no model holds is freed.
class Projects {
 public:
  /// `folders` are those that the editor has open.
  Projects(MakeSource makeSource, std::vector<Path> folders, bool allowsHistory)
      : makeSource_(std::move(makeSource)), folders_(std::move(folders)), allowsHistory_(allowsHistory) {}

  struct Member {
    std::shared_ptr<Project> project;
    Path path;
  };
  /// Text that is no file stands in the editor's first folder, as standard input stands in the current one.
  Member join(const std::optional<Path>& file, bool isNewlyOpened);

  void review();

 private:
  MakeSource makeSource_;
  std::vector<Path> folders_;
  bool allowsHistory_;
  std::map<ProjectPlace, std::weak_ptr<Project>> projects_;
};

}  // namespace neurosis::server
