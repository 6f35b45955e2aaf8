#include "source/git_tree.hpp"

#include <algorithm>

#include "failure.hpp"

namespace neurosis::cli {
namespace {

EntryKind kindOfGitMode(std::string_view record) {
  if (record.starts_with("160000")) {
    return EntryKind::Folder;
  }
  return record.starts_with("120000") ? EntryKind::Link : EntryKind::File;
}

}  // namespace

bool TreeFile::isEmpty() const {
  // The empty blob's name under SHA-1 and under SHA-256.
  return id == "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391" ||
         id == "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813";
}

GitTree::GitTree(Path root, Blobs& blobs, std::string listing)
    : root_(std::move(root)), blobs_(blobs), listing_(std::move(listing)) {
  // "MODE ID STAGE<tab>PATH" from the index, and "MODE TYPE ID<tab>PATH" from a revision.
  for (const std::string_view record : recordsIn(listing_)) {
    const std::size_t tab = record.find('\t');
    const bool hasStage = record.at(tab - 2) == ' ';
    const std::string_view upToId = record.substr(0, hasStage ? tab - 2 : tab);
    const TreeFile file{record.substr(tab + 1), kindOfGitMode(record), upToId.substr(upToId.rfind(' ') + 1)};
    if (hasStage && record[tab - 1] != '0' && unmerged_.empty()) {
      unmerged_ = file.path;
    }
    if (files_.empty() || files_.back().path != file.path) {
      files_.push_back(file);
    }
    if (file.kind == EntryKind::Folder) {
      submodules_.push_back(root_ / file.path);
    }
  }
}

void GitTree::keepEmptyFiles(std::span<const std::string_view> paths) {
  std::erase_if(files_,
                [&](const TreeFile& file) { return file.isEmpty() && !std::ranges::binary_search(paths, file.path); });
}

std::optional<std::string_view> GitTree::inTree(const Path& path) const {
  const auto holdsPath = [&](const Path& submodule) { return path.isWithin(submodule); };
  if (!path.isWithin(root_) || std::ranges::any_of(submodules_, holdsPath)) {
    return std::nullopt;
  }
  const std::string_view rest = std::string_view(path.text()).substr(root_.text().size());
  return rest.substr(rest.starts_with('/') ? 1 : 0);
}

const TreeFile* GitTree::find(std::string_view relativePath) const {
  const auto file = std::ranges::lower_bound(files_, relativePath, {}, &TreeFile::path);
  return file != files_.end() && file->path == relativePath ? &*file : nullptr;
}

std::span<const TreeFile> GitTree::filesBelow(std::string_view relativeFolder) const {
  const std::string prefix = std::string(relativeFolder) + (relativeFolder.empty() ? "" : "/");
  return std::ranges::equal_range(files_, std::string_view(prefix), {},
                                  [&](const TreeFile& file) { return file.path.substr(0, prefix.size()); });
}

Bytes GitTree::contentsOf(const Path& path) {
  const auto relative = inTree(path);
  if (!relative) {
    return Bytes::ofFile(path);
  }
  const TreeFile* file = find(*relative);
  if (!file) {
    throw Failure("it is not in the commit; add it with `git add`");
  }
  return blobs_.read(file->id);
}

std::string GitTree::readLink(const Path& path) {
  return inTree(path) ? std::string(contentsOf(path).view()) : system::readLink(path);
}

std::optional<EntryKind> GitTree::kindOf(const Path& path) {
  const auto relative = inTree(path);
  if (!relative) {
    return system::kindOf(path);
  }
  if (const TreeFile* file = find(*relative)) {
    return file->kind;
  }
  // ".git" is how the top of a work tree is known.
  const bool isFolder = relative->empty() || *relative == ".git" || !filesBelow(*relative).empty();
  return isFolder ? std::optional(EntryKind::Folder) : std::nullopt;
}

std::vector<Entry> GitTree::entriesOf(const Path& folder) {
  const auto relative = inTree(folder);
  if (!relative) {
    return system::listFolder(folder);
  }
  std::vector<Entry> entries;
  for (std::span<const TreeFile> rest = filesBelow(*relative); !rest.empty();) {
    const std::string_view path = rest.front().path;
    const std::size_t start = relative->empty() ? 0 : relative->size() + 1;
    const std::string_view entry = path.substr(0, path.find('/', start));
    entries.push_back({std::string(entry.substr(start)), entry == path ? rest.front().kind : EntryKind::Folder});
    rest = rest.subspan(entry == path ? 1 : filesBelow(entry).size());
  }
  return entries;
}

}  // namespace neurosis::cli
