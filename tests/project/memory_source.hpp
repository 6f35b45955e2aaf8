#pragma once

#include <map>

#include "source/source.hpp"

namespace neurosis::cli {

/// Files by their paths from a root. One whose contents are "-> TARGET" is a link.
class MemorySource : public Source {
 public:
  MemorySource(const Path& root, const std::map<std::string, std::string>& files) {
    for (const auto& [name, contents] : files) {
      const Path path = root.resolve(name);
      const bool isLink = contents.starts_with("-> ");
      entries_[path] = {isLink ? EntryKind::Link : EntryKind::File, contents.substr(isLink ? 3 : 0)};
      for (std::optional<Path> folder = path.parent(); folder; folder = folder->parent()) {
        entries_[*folder] = {EntryKind::Folder, ""};
      }
    }
  }

  std::optional<EntryKind> kindOf(const Path& path) override {
    return entries_.contains(path) ? std::optional(entries_.at(path).first) : std::nullopt;
  }
  std::string readLink(const Path& path) override { return entries_.at(path).second; }

 private:
  Bytes contentsOf(const Path& path) override {
    if (kindOf(path) != EntryKind::File) {
      throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory));
    }
    return Bytes(entries_.at(path).second);
  }

  std::vector<Entry> entriesOf(const Path& folder) override {
    std::vector<Entry> found;
    for (const auto& [path, entry] : entries_) {
      if (path.parent() == folder) {
        found.push_back({std::string(path.name()), entry.first});
      }
    }
    return found;
  }

  std::map<Path, std::pair<EntryKind, std::string>> entries_;
};

}  // namespace neurosis::cli
