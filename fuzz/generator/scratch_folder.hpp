#pragma once

#include <string>

namespace neurosis::generator {

/// A new folder that removes itself, with all that it holds. A process that crashes cannot clean up, so making one also
/// removes those beside it whose process is gone.
class ScratchFolder {
 public:
  /// Throws if it cannot make one in `parent`.
  explicit ScratchFolder(const std::string& parent);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  /// Absolute.
  const std::string& path() const { return path_; }

 private:
  std::string path_;
  /// The open folder, locked for as long as it is in use.
  int lock_ = -1;
};

}  // namespace neurosis::generator
