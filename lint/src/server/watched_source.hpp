// Noticing that files have changed. Not every editor watches files, and none knows which ones a model depends on, so
// the server asks the disk again what it asked before.
#pragma once

#include <functional>
#include <memory>

#include "source/source.hpp"

namespace neurosis::server {

using system::Bytes;
using system::Path;

class WatchedSource : public cli::Source {
 public:
  /// Whether any answer that it gave would now be another.
  virtual bool hasChanged() = 0;
  /// Makes a file count for that, though it is not read from here. It need not exist.
  virtual void watch(const Path& file) = 0;
  /// The one spelling by which settings and git know a path.
  virtual Path spelled(const Path& path) = 0;
};

using MakeSource = std::function<std::unique_ptr<WatchedSource>(bool mayRunGit)>;

std::unique_ptr<WatchedSource> watchDisk(bool mayRunGit);

}  // namespace neurosis::server
