#pragma once

#include "commands/commands.hpp"
#include "project/targets.hpp"
#include "source/buffer_source.hpp"
#include "source/disk_source.hpp"
#include "source/repository.hpp"

namespace neurosis::cli {

/// The files that one command works on, as its options name them: the disk with standard input laid over it, or what
/// git holds, together with their earlier states. What fails throws `Failure`.
class Session {
 public:
  explicit Session(const Arguments& arguments);

  Snapshot& snapshot() { return snapshot_ ? *snapshot_ : onDisk_; }
  /// For what is written, whatever is read.
  Snapshot& onDisk() { return onDisk_; }
  /// One for each parent of the commit. Empty for a command that does not look at history.
  std::span<const std::unique_ptr<History>> histories() const { return histories_; }
  bool isStaged() const { return isStaged_; }
  /// What `--since` takes to compare with the same earlier state, if there is one.
  const std::optional<std::string>& revision() const { return revision_; }
  const std::optional<Path>& standardInput() const { return standardInput_; }
  const std::optional<Path>& chosenBaseline() const { return search_.baseline; }

  /// The current folder or, in a hook, the one where git was called.
  Path usersFolder();

  /// A path from the command line, with the links in its folders followed.
  Path locate(const std::string& typed);
  /// The models under the paths, or with history those that the change affects.
  Targets findTargets();
  /// These two only with history.
  Targets findChangedModels();
  bool isUnderPaths(const Path& path) const { return search_.paths.cover(path); }
  /// Whether the command has read this file, under any name.
  bool hasRead(const system::FileIdentity& file);

 private:
  void layStandardInput();
  void compare();
  Targets findOnDisk();
  void addSubmodules(Targets& targets);
  void narrowSearch();

  const Arguments& arguments_;
  std::vector<std::string> paths_;
  DiskSource disk_;
  Snapshot onDisk_;
  std::optional<Path> standardInput_;
  std::optional<BufferSource> buffers_;
  std::optional<Repository> repository_;
  std::optional<Comparison> comparison_;
  bool isStaged_ = false;
  std::optional<std::string> revision_;
  /// Nothing where it would equal `onDisk_`.
  std::optional<Snapshot> snapshot_;
  std::vector<std::unique_ptr<History>> histories_;
  AffectedSearch search_;
};

/// Whether `-` is among the paths, or implied by --stdin-filename.
bool readsStandardInput(const Arguments& arguments);

}  // namespace neurosis::cli
