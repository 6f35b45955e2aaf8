#pragma once

#include <span>

#include "source/blobs.hpp"
#include "source/source.hpp"

namespace neurosis::cli {

struct TreeFile {
  /// From the top of the work tree.
  std::string_view path;
  /// A submodule is a folder.
  EntryKind kind;
  std::string_view id;

  bool isEmpty() const;
};

/// The files of git's index or of a revision. Paths outside the work tree, and inside its submodules, come from the
/// disk.
class GitTree : public Source {
 public:
  /// `listing` is the answer of `ls-files --stage -z` or of `ls-tree -r -z`.
  GitTree(Path root, Blobs& blobs, std::string listing);

  /// By path.
  std::span<const TreeFile> files() const { return files_; }
  std::span<const Path> submodules() const { return submodules_; }
  const TreeFile* find(std::string_view relativePath) const;
  /// One of the paths whose merge has a conflict, or empty.
  std::string_view unmerged() const { return unmerged_; }
  /// Drops the empty files that are not among these, which are sorted.
  void keepEmptyFiles(std::span<const std::string_view> paths);

  std::optional<EntryKind> kindOf(const Path& path) override;
  std::string readLink(const Path& path) override;

 private:
  Bytes contentsOf(const Path& path) override;
  std::vector<Entry> entriesOf(const Path& folder) override;

  /// The path from the top of the work tree, if it is one that git decides.
  std::optional<std::string_view> inTree(const Path& path) const;
  std::span<const TreeFile> filesBelow(std::string_view relativeFolder) const;

  Path root_;
  Blobs& blobs_;
  std::string listing_;
  std::vector<TreeFile> files_;
  std::vector<Path> submodules_;
  std::string_view unmerged_;
};

}  // namespace neurosis::cli
