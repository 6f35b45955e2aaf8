// The texture files that a report embeds.
#pragma once

#include <map>

#include "project/texture_finder.hpp"
#include "report/scene.hpp"

namespace neurosis::cli {

/// A scene whose pictures have not been read yet.
struct SceneDraft {
  Scene scene;
  Source* source;
  /// For each of the scene's textures, the file to embed.
  std::vector<std::optional<Path>> pictureFiles{};

  void findPictureFiles(const Model& model, TextureFinder& textures);
};

/// Reads each file once and keeps one of each set of copies, for as long as the budget lasts.
class ReportPictures {
 public:
  Scene complete(SceneDraft&& draft);
  /// By the numbers that the scenes were given.
  std::vector<std::string> take() &&;

 private:
  void read(SceneTexture& texture, Source& source, const Path& file);

  std::map<std::pair<Source*, Path>, SceneTexture> byFile_;
  std::map<std::string, std::size_t, std::less<>> numberByContent_;
  std::size_t left_ = pictureBudget;
};

}  // namespace neurosis::cli
