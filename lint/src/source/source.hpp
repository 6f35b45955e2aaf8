// Where models, textures, settings and baselines come from: the disk, a git tree, or an editor's buffers.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "failure.hpp"
#include "memo.hpp"
#include "system/files.hpp"

namespace neurosis::cli {

using system::Bytes;
using system::Entry;
using system::EntryKind;
using system::Path;

/// Git knows the file, but a partial clone has not fetched it.
class NotFetched : public Failure {
 public:
  NotFetched() : Failure("its contents are not in the local repository") {}
};

struct Listing {
  /// By name.
  std::vector<Entry> entries;
  /// Why the folder could not be listed, if so.
  std::string problem;
};

/// Where a path leads once its links are followed.
struct Destination {
  Path path;
  /// Nothing if there is no such entry. A link only if the links go round in a circle.
  std::optional<EntryKind> kind;
  /// The links on the way.
  std::vector<Path> links{};
};

/// Listings are kept, so a source is thrown away when files change. Any thread may call any member.
class Source {
 public:
  virtual ~Source() = default;

  /// Does not follow a link. The file system may ignore letter case.
  virtual std::optional<EntryKind> kindOf(const Path& path) = 0;
  virtual std::string readLink(const Path& path) = 0;
  /// The untracked files and folders that git ignores, sorted. Only those below `folder` are sure to be named.
  virtual std::vector<Path> ignoredIn(const Path& /*workTree*/, const Path& /*folder*/) { return {}; }
  /// The files that git tracks, but a sparse checkout keeps off the disk. Null if there are none.
  virtual const std::set<Path>* leftOutOf(const Path& /*workTree*/) { return nullptr; }

  /// For a path without links. Throws `std::system_error` or `Failure`.
  Bytes read(const Path& path);
  /// Every path that `read` was given.
  std::vector<Path> pathsRead();

  const Listing& list(const Path& folder);
  /// The entries with this name in any letter case and Unicode form, whatever the file system makes of those.
  std::vector<const Entry*> entriesLike(const Path& folder, std::string_view name);
  /// Whether a relative path is found only because the file system ignores letter case. Settings must not rely on that.
  bool isInOtherCase(const Path& folder, std::string_view written);
  /// Where a path that is written in `folder` leads, as the operating system would take it.
  Destination follow(const Path& folder, std::string_view written);

 private:
  virtual Bytes contentsOf(const Path& path) = 0;
  virtual std::vector<Entry> entriesOf(const Path& folder) = 0;

  std::mutex readLock_;
  std::vector<Path> pathsRead_;
  Memo<Listing> listings_;
  Memo<std::unordered_multimap<std::string, const Entry*>> foldedListings_;
};

}  // namespace neurosis::cli
