#pragma once

#include "project/snapshot.hpp"

namespace neurosis::cli {

/// What the rules get to know of the files around one model.
class TextureFinder : public Textures {
 public:
  TextureFinder(Snapshot& snapshot, Path model);

  /// Throws `Failure` if the image cannot be read.
  TextureFile find(std::string_view name) override;
  std::string suggest(std::string_view name) override { return snapshot_->textures().suggest(places_, name); }
  ProjectFile modelFile() override;

  /// The file that a name stands for, in any letter case. Nothing if it is missing, outside or no regular file.
  std::optional<Path> pathOf(std::string_view name);
  Source& source() const { return snapshot_->source(); }

 private:
  ProjectFile placeOf(const Path& file);

  Snapshot* snapshot_;
  Path model_;
  TexturePlaces places_;
};

}  // namespace neurosis::cli
