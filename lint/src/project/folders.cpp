#include "project/folders.hpp"

#include "config/config.hpp"

namespace neurosis::cli {

Folders::Folders(Source& source, const Path& current) : source_(source) {
  current_ = &at(current);
}

const Folder& Folders::at(const Path& path) {
  const std::scoped_lock lock(lock_);
  if (const auto known = folders_.find(path.text()); known != folders_.end()) {
    return known->second;
  }
  std::vector<Path> unknown;
  std::optional<Path> above = path;
  for (; above && !folders_.contains(above->text()); above = above->parent()) {
    unknown.push_back(*above);
  }
  const Folder* folder = above ? &folders_.at(above->text()) : nullptr;
  for (; !unknown.empty(); unknown.pop_back()) {
    folder = &add(unknown.back(), folder);
  }
  return *folder;
}

const Folder& Folders::add(const Path& path, const Folder* parent) {
  Folder& added = folders_.emplace(path.text(), parent ? *parent : Folder()).first->second;
  added.path = path;
  added.parent = parent;
  if (parent && (parent->project() || (current_ && parent->path.isWithin(current_->path)))) {
    added.twin = twinIn(*parent, path.name());
  }
  if (source_.kindOf(path / ".git")) {
    const bool isInCurrentWorkTree =
        current_ != nullptr && current_->workTree != nullptr && added.workTree == current_->workTree;
    added.nearestWorkTree = &added;
    added.workTree = isInCurrentWorkTree ? added.workTree : &added;
  }
  if (source_.kindOf(path / configName)) {
    added.settings = &added;
  }
  return added;
}

std::optional<Path> Folders::twinIn(const Folder& folder, std::string_view name) {
  const std::vector<const Entry*> entries = source_.entriesLike(folder.path, name);
  // Where there is just one, the name is that entry's, perhaps as someone typed it on Windows.
  if (entries.size() < 2) {
    return folder.twin;
  }
  return folder.path / entries[entries[0]->name == name ? 1 : 0]->name;
}

}  // namespace neurosis::cli
