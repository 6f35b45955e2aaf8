// What a commit or a branch changes.
#pragma once

#include <algorithm>
#include <vector>

#include "source/source.hpp"

namespace neurosis::cli {

struct FileChange {
  Path path;
  /// Nothing where it is not there. A submodule is a folder.
  std::optional<EntryKind> before;
  std::optional<EntryKind> after;
  bool isEmptyNow = false;
};

/// An earlier state of the files, and how the present one differs from it.
struct Changes {
  Source* earlier = nullptr;
  /// By path.
  std::vector<FileChange> files;

  /// For a buffer, which git has not seen.
  void addUnsaved(const Path& path) {
    const auto at = std::ranges::lower_bound(files, path, {}, &FileChange::path);
    const FileChange change{path, earlier->kindOf(path), EntryKind::File};
    if (at != files.end() && at->path == path) {
      *at = change;
    } else {
      files.insert(at, change);
    }
  }
};

}  // namespace neurosis::cli
