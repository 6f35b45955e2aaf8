// Writing files without losing any.
#pragma once

#include "commands/session.hpp"
#include "report/patch.hpp"

namespace neurosis::cli {

/// Throws `Failure` if the file is read-only, or no longer as it was read.
void saveModel(const Target& target, std::string_view text, const Bytes& asRead);

/// A patch for a model, or for the file that it is a link to.
Patch patchForModel(Snapshot& snapshot, const Target& target, std::string_view before, std::string_view after,
                    std::span<const Change> changes, unsigned jobs);

/// The reports and baselines of one command. Its members throw `Failure`.
class Outputs {
 public:
  explicit Outputs(Session& session) : session_(session) {}

  /// Refuses a path that is or leads to another output, a model, an image, settings, or a place outside the project.
  void claim(const Path& path);
  /// For a claimed path, once all input is read. Refuses a file that the command has read, or that another would.
  void write(const Path& path, std::string_view contents);

 private:
  Session& session_;
  std::set<Path> claimed_;
};

}  // namespace neurosis::cli
