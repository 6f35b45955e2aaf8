#include "commands/pictures.hpp"

#include "failure.hpp"

namespace neurosis::cli {

void SceneDraft::findPictureFiles(const Model& model, TextureFinder& textures) {
  for (std::size_t texture = 0; texture < scene.textures.size(); ++texture) {
    const bool isShown = scene.textures[texture].absence.empty();
    pictureFiles.push_back(isShown ? textures.pathOf(model.textures[texture]) : std::nullopt);
  }
}

Scene ReportPictures::complete(SceneDraft&& draft) {
  Scene scene = std::move(draft.scene);
  for (std::size_t index = 0; index < scene.textures.size(); ++index) {
    SceneTexture& texture = scene.textures[index];
    if (const std::optional<Path>& file = draft.pictureFiles[index]) {
      const auto [known, isNew] = byFile_.try_emplace({draft.source, *file});
      if (isNew) {
        read(known->second, *draft.source, *file);
      }
      texture.picture = known->second.picture;
      texture.absence = known->second.absence;
    }
  }
  return scene;
}

void ReportPictures::read(SceneTexture& texture, Source& source, const Path& file) {
  try {
    const Bytes bytes = attempt("a texture", [&] { return source.read(file); });
    if (const auto copy = numberByContent_.find(bytes.view()); copy != numberByContent_.end()) {
      texture.picture = copy->second;
    } else if (bytes.stamp().size > left_) {
      texture.absence = "beyond the report's budget for textures";
    } else {
      left_ -= bytes.view().size();
      texture.picture = numberByContent_.size();
      numberByContent_.emplace(bytes.view(), numberByContent_.size());
    }
  } catch (const Failure&) {
    texture.absence = "unreadable";
  }
}

std::vector<std::string> ReportPictures::take() && {
  std::vector<std::string> pictures(numberByContent_.size());
  while (!numberByContent_.empty()) {
    auto picture = numberByContent_.extract(numberByContent_.begin());
    pictures[picture.mapped()] = std::move(picture.key());
  }
  return pictures;
}

}  // namespace neurosis::cli
