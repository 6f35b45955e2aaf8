#pragma once

#include <set>

#include "neurosis/textures.hpp"
#include "project/configuration.hpp"
#include "project/texture_search.hpp"

namespace neurosis::cli {

/// Where the models of one folder look for their textures.
struct TexturePlaces {
  Path folder;
  /// What a name may not leave, if anything.
  std::optional<Path> project;
  /// Null if there is none.
  const Configuration* configuration = nullptr;
};

struct LocatedTexture {
  /// `Found`, `OtherCase`, `Missing` or `Outside`.
  TextureFile::Status status;
  std::optional<TextureMatch> match{};
  bool isAmbiguous = false;
};

/// The images of one source. Each is examined once. Any thread may call any member.
class TextureLibrary {
 public:
  explicit TextureLibrary(Source& source) : source_(source) {}

  const LocatedTexture& locate(const TexturePlaces& places, std::string_view name);
  std::string suggest(const TexturePlaces& places, std::string_view name);
  /// Throws `Failure` if it cannot be read.
  const Image& examine(const TextureMatch& match, std::string_view name);

 private:
  struct TextureFolders {
    /// Those that the settings name outside the project.
    std::set<Path> outside;
    std::unique_ptr<TextureSearch> search;
  };

  struct ModelFolder {
    std::unique_ptr<TextureSearch> beside;
    TextureSearch* shared;
    std::unique_ptr<Memo<LocatedTexture>> located;
  };

  ModelFolder& searchesFor(const TexturePlaces& places);
  const TextureFolders& textureFoldersFor(const TexturePlaces& places);

  Source& source_;
  Memo<std::unique_ptr<TextureFolders>> textureFolders_;
  Memo<ModelFolder> modelFolders_;
  Memo<Image> images_;
};

}  // namespace neurosis::cli
