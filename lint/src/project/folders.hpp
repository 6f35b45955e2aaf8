#pragma once

#include "source/source.hpp"

namespace neurosis::cli {

/// What a folder inherits from those above it.
struct Folder {
  Path path;
  const Folder* parent = nullptr;
  /// The nearest, this one included, that holds a datlint.json, and that is the top of a git work tree.
  const Folder* settings = nullptr;
  const Folder* nearestWorkTree = nullptr;
  /// The same, but a submodule belongs to the work tree that datlint was started in.
  const Folder* workTree = nullptr;
  /// An entry that differs from this folder, or from one above it, only in letter case or Unicode form.
  std::optional<Path> twin{};

  /// Null if there is none.
  const Folder* project() const { return workTree ? workTree : settings; }
};

/// Looks at each folder once, so that a deep tree costs no more than a wide one. Any thread may call any member.
class Folders {
 public:
  Folders(Source& source, const Path& current);

  const Folder& at(const Path& path);
  const Folder& current() const { return *current_; }
  /// The twin of a file's own name, else that of its folder.
  std::optional<Path> twinOf(const Path& file) { return twinIn(at(file.folder()), file.name()); }

 private:
  const Folder& add(const Path& path, const Folder* parent);
  std::optional<Path> twinIn(const Folder& folder, std::string_view name);

  Source& source_;
  std::mutex lock_;
  std::unordered_map<std::string, Folder> folders_;
  const Folder* current_ = nullptr;
};

}  // namespace neurosis::cli
