#include "project/texture_finder.hpp"

#include "project/model_name.hpp"

namespace neurosis::cli {

TextureFinder::TextureFinder(Snapshot& snapshot, Path model)
    : snapshot_(&snapshot), model_(std::move(model)), places_(snapshot.texturePlacesOf(model_.folder())) {}

TextureFile TextureFinder::find(std::string_view name) {
  const LocatedTexture& located = snapshot_->textures().locate(places_, name);
  if (!located.match) {
    return located.status == TextureFile::Status::Missing ? snapshot_->explainMissing(places_, name)
                                                          : TextureFile{located.status};
  }
  return {located.status, located.match->isExact ? "" : located.match->spelling, located.isAmbiguous,
          snapshot_->textures().examine(*located.match, name), placeOf(located.match->path)};
}

ProjectFile TextureFinder::modelFile() {
  // Standard input without a name is no file.
  return isModelName(model_.name()) ? placeOf(model_) : ProjectFile();
}

ProjectFile TextureFinder::placeOf(const Path& file) {
  // Without a project, the folders above the current one are not the user's to rename.
  const Path& wanted = places_.project ? *places_.project : snapshot_->currentFolder();
  const Path& top = model_.isWithin(wanted) ? wanted : places_.folder;
  const std::optional<Path> twin = snapshot_->folders().twinOf(file);
  return {file.from(top), twin && twin->isWithin(top) ? twin->from(top) : ""};
}

std::optional<Path> TextureFinder::pathOf(std::string_view name) {
  const std::optional<TextureMatch>& match = snapshot_->textures().locate(places_, name).match;
  return match && match->kind == EntryKind::File ? std::optional(match->path) : std::nullopt;
}

}  // namespace neurosis::cli
