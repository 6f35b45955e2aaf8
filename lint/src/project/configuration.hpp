#pragma once

#include "config/config.hpp"
#include "system/path.hpp"

namespace neurosis::cli {

struct ConfigFile {
  system::Path path;
  /// Where its paths and globs start.
  system::Path folder;
  /// For messages.
  std::string shown;
  Config config;
};

/// A path as a file of settings has it.
struct WrittenPath {
  const ConfigFile* file;
  std::string_view text;
};

/// A datlint.json together with the files that it extends.
class Configuration {
 public:
  /// The file itself comes last, and each file extends the one before it. Throws `Failure` if they contradict.
  explicit Configuration(std::vector<const ConfigFile*> files);

  const std::vector<const ConfigFile*>& files() const { return files_; }
  const ConfigFile& own() const { return *files_.back(); }

  std::optional<Level> failOn() const { return failOn_; }
  const std::optional<WrittenPath>& baseline() const { return baseline_; }
  /// The file's own come first.
  const std::vector<WrittenPath>& textureDirs() const { return textureDirs_; }

  bool excludes(const system::Path& path) const;
  /// For each file in turn: its "rules", then each of its overrides that matches. Throws `Failure`.
  Settings settingsFor(const system::Path& model) const;

 private:
  std::vector<const ConfigFile*> files_;
  std::optional<Level> failOn_;
  std::optional<WrittenPath> baseline_;
  std::vector<WrittenPath> textureDirs_;
  bool hasTextureDirs_ = false;
};

}  // namespace neurosis::cli
