#include "server/project.hpp"

#include <xxhash.h>

#include <algorithm>

namespace neurosis::server {

Project::Project(std::unique_ptr<WatchedSource> source, const ProjectPlace& place)
    : source_(std::move(source)), snapshot_(*source_, place.folder) {
  if (!place.workTree) {
    return;
  }
  try {
    askGit(*place.workTree);
  } catch (const std::runtime_error& error) {
    historyTrouble_ = error.what();
    repository_.reset();
  }
}

void Project::askGit(const Path& workTree) {
  cli::Repository& repository = repository_.emplace(cli::Git(workTree));
  // First, so that a commit made meanwhile is noticed.
  for (const Path& file : repository.filesOfHead()) {
    source_->watch(file);
  }
  comparison_ = repository.uncommitted();
  histories_ = historiesOf(snapshot_, comparison_.parents);
}

void Project::addUnsaved(const Path& file) {
  for (cli::Changes& changes : comparison_.parents) {
    changes.addUnsaved(file);
  }
}

bool Project::predates(const Path& file) {
  return !histories_.empty() && !histories_[0]->earlier().source().kindOf(file) &&
         histories_[0]->changeAt(file) == nullptr;
}

void Project::review() {
  isOutdated_ = isOutdated_ || source_->hasChanged();
  if (repository_) {
    repository_->rest();
  }
}

const Project::Picture& Project::pictureAt(const Path& file) {
  return pictures_.get(file.text(), [&] {
    const Bytes bytes = source_->read(file);
    // JavaScript's numbers hold 53 bits.
    return Picture{XXH3_64bits(bytes.view().data(), bytes.view().size()) >> 11, bytes.stamp().size};
  });
}

Projects::Member Projects::join(const std::optional<Path>& file, bool isNewlyOpened) {
  const std::unique_ptr<WatchedSource> source = makeSource_(false);
  const auto real = [&](const Path& folder) { return source->follow(folder, source->spelled(folder).text()).path; };
  const Path given = source->spelled(file.value_or((folders_.empty() ? Path() : folders_[0]) / "<untitled>"));
  const Path path = real(given.folder()) / given.name();

  cli::Folders folders(*source, path.folder());
  const cli::Folder* workTree = folders.current().nearestWorkTree;
  ProjectPlace place{workTree ? workTree->path : path.folder(), std::nullopt};
  for (const Path& opened : folders_) {
    if (const Path folder = real(opened); path.isWithin(folder)) {
      place.folder = folder;
      break;
    }
  }
  if (workTree && file && allowsHistory_) {
    place.workTree = workTree->path;
  }

  std::shared_ptr<Project> project = projects_[place].lock();
  if (project && isNewlyOpened && project->predates(path)) {
    project->outdate();
  }
  if (!project || project->isOutdated()) {
    project = std::make_shared<Project>(makeSource_(allowsHistory_), place);
    projects_[place] = project;
  }
  return {std::move(project), path};
}

void Projects::review() {
  std::erase_if(projects_, [](const auto& entry) { return entry.second.expired(); });
  for (const auto& [place, project] : projects_) {
    project.lock()->review();
  }
}

}  // namespace neurosis::server
