#pragma once

#include "project/texture_finder.hpp"
#include "source/changes.hpp"

namespace neurosis::cli {

/// The textures of an earlier version. What cannot be known of them counts as sound, so that any fault is new.
class EarlierTextures : public Textures {
 public:
  EarlierTextures(TextureFinder finder, bool areKnown) : finder_(std::move(finder)), areKnown_(areKnown) {}

  TextureFile find(std::string_view name) override;
  std::string suggest(std::string_view /*name*/) override { return {}; }
  ProjectFile modelFile() override { return finder_.modelFile(); }
  TextureFinder& finder() { return finder_; }

 private:
  TextureFinder finder_;
  bool areKnown_;
};

/// A model as it was.
struct EarlierModel {
  Path path;
  Bytes bytes;
  Document document;
  Settings settings;
  EarlierTextures textures;
  bool wasExcluded = false;
};

/// The project as it was in one parent of a commit. Any thread may call any member.
class History {
 public:
  /// Both must outlive this.
  History(const Snapshot& now, const Changes& changes);

  Snapshot& earlier() { return earlier_; }
  const Changes& changes() const { return changes_; }
  const FileChange* changeAt(const Path& path) const;
  bool changesSubmodule() const { return changesSubmodule_; }

  /// The model's own path, or the one that it was renamed from. Nothing for a new model, or a further copy.
  std::optional<Path> formerPathOf(const Path& model);
  /// Null if it, or its settings, cannot be read. `now` stands in for a file that has not changed.
  std::unique_ptr<EarlierModel> load(const Path& formerPath, const Path& file, const Bytes& now, unsigned jobs);

 private:
  std::map<std::string, std::string> findRenames();

  Source& now_;
  const Changes& changes_;
  Snapshot earlier_;
  bool changesSubmodule_;
  /// From the present path to the former.
  Once<std::map<std::string, std::string>> renames_;
};

/// One for each parent. From now on, the snapshot calls a texture removed if it is missing but a parent has it.
std::vector<std::unique_ptr<History>> historiesOf(Snapshot& now, const std::vector<Changes>& parents);

/// Reads a model, or refuses one that is too large to have been loaded.
Document readModel(const Bytes& bytes, std::size_t limitPerRule, unsigned jobs);

}  // namespace neurosis::cli
