#pragma once

#include <deque>

#include "project/baseline_file.hpp"
#include "project/folders.hpp"
#include "project/texture_library.hpp"

namespace neurosis::cli {

/// What holds for a model because of where it is in one source: its project, settings, textures and baseline. All is
/// worked out once, so a snapshot is thrown away when files change. Paths have the links in their folders followed.
/// Once it is set up, any thread may call any member.
class Snapshot {
 public:
  Snapshot(Source& source, const Path& currentFolder)
      : source_(source), folders_(source, currentFolder), textures_(source) {}

  /// These settings hold for every model, as with --config. They may come from another snapshot.
  void choose(const Configuration* configuration) { chosen_ = configuration; }
  /// A texture that is missing here but there in that source has this status. The first such source counts.
  void explainMissingBy(Source& other, TextureFile::Status status) { elsewhere_.emplace_back(other, status); }

  Source& source() const { return source_; }
  Folders& folders() { return folders_; }
  TextureLibrary& textures() { return textures_; }
  const Configuration* chosen() const { return chosen_; }
  const Path& currentFolder() const { return folders_.current().path; }

  /// For messages.
  std::string shown(const Path& path) const;
  /// From the top of the work tree, else from the current folder.
  std::string rootPathOf(const Path& path);

  /// A path as it was written in a folder. Its last name need not exist, and is not followed if it is a link.
  Path locate(const Path& folder, std::string_view written);
  /// Both throw `Failure` at a link that leads out of the project that it is in.
  Destination follow(const Path& path);

  /// These throw `Failure` for a file that is faulty or cannot be read.
  const Configuration& configurationAt(const Path& file);
  /// The nearest from this folder up. Null if there is none.
  const Configuration* configurationFor(const Path& folder);
  BaselineFile& baselineAt(const Path& file);
  /// Nothing if the settings for that folder name none.
  std::optional<Path> baselinePathFor(const Path& folder);
  /// As `locate`, for a path in a settings file.
  Path locateWritten(const Path& folder, std::string_view written);
  Bytes readSettings(const Path& file);

  bool isExcluded(const Path& path);
  TexturePlaces texturePlacesOf(const Path& folder);
  /// For a name that leads to no file here.
  TextureFile explainMissing(const TexturePlaces& places, std::string_view name);

 private:
  struct Elsewhere {
    Elsewhere(Source& source, TextureFile::Status why) : textures(source), status(why) {}

    TextureLibrary textures;
    TextureFile::Status status;
  };

  const ConfigFile& configFileAt(const Path& file);
  bool isLeftOut(const TexturePlaces& places, std::string_view name);

  Source& source_;
  Folders folders_;
  TextureLibrary textures_;
  const Configuration* chosen_ = nullptr;
  std::deque<Elsewhere> elsewhere_;
  Memo<const std::set<Path>*> leftOut_;
  Memo<ConfigFile> configFiles_;
  Memo<Configuration> configurations_;
  Memo<std::optional<Path>> baselinePaths_;
  Memo<std::unique_ptr<BaselineFile>> baselines_;
};

}  // namespace neurosis::cli
