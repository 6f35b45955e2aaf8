#pragma once

#include <map>

#include "source/source.hpp"

namespace neurosis::cli {

/// Text that is not saved, from standard input or an editor, laid over another source.
class BufferSource : public Source {
 public:
  BufferSource(Source& base, std::map<Path, Bytes> buffers) : base_(base), buffers_(std::move(buffers)) {}

  std::optional<EntryKind> kindOf(const Path& path) override {
    return buffers_.contains(path) ? EntryKind::File : base_.kindOf(path);
  }
  std::string readLink(const Path& path) override { return base_.readLink(path); }
  std::vector<Path> ignoredIn(const Path& workTree, const Path& folder) override {
    return base_.ignoredIn(workTree, folder);
  }
  const std::set<Path>* leftOutOf(const Path& workTree) override { return base_.leftOutOf(workTree); }

 private:
  Bytes contentsOf(const Path& path) override;
  std::vector<Entry> entriesOf(const Path& folder) override;

  Source& base_;
  std::map<Path, Bytes> buffers_;
};

}  // namespace neurosis::cli
