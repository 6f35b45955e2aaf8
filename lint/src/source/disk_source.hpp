#pragma once

#include <set>

#include "source/source.hpp"

namespace neurosis::cli {

class DiskSource : public Source {
 public:
  std::optional<EntryKind> kindOf(const Path& path) override { return system::kindOf(path); }
  std::string readLink(const Path& path) override { return system::readLink(path); }
  /// These two ask git, and throw `Failure` if it does not answer.
  std::vector<Path> ignoredIn(const Path& workTree, const Path& folder) override;
  const std::set<Path>* leftOutOf(const Path& workTree) override;

 private:
  Bytes contentsOf(const Path& path) override { return Bytes::ofFile(path); }
  std::vector<Entry> entriesOf(const Path& folder) override { return system::listFolder(folder); }

  Memo<std::set<Path>> leftOut_;
};

}  // namespace neurosis::cli
