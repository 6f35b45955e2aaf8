#include "commands/scenes.hpp"

#include <algorithm>

#include "neurosis/text.hpp"
#include "report/describe.hpp"

namespace neurosis::cli {
namespace {

/// Reads each file once and keeps one of each set of copies, for as long as the budget lasts.
class Pictures {
 public:
  Pictures(Source& source, std::vector<std::string>& pictures) : source_(source), pictures_(pictures) {}

  void give(SceneTexture& texture, const std::string& path) {
    const auto [known, isNew] = known_.try_emplace(path);
    if (isNew) {
      read(known->second, path);
    }
    texture.picture = known->second.picture;
    texture.absence = known->second.absence;
  }

 private:
  void read(SceneTexture& texture, const std::string& path) {
    try {
      const Bytes bytes = attempt("a texture", [&] { return source_.read(Path(path)); });
      if (const auto same = std::ranges::find(pictures_, bytes.view()); same != pictures_.end()) {
        texture.picture = same - pictures_.begin();
        return;
      }
      if (bytes.stamp().size > left_) {
        texture.absence = "beyond the report's budget for textures";
        return;
      }
      left_ -= bytes.view().size();
      texture.picture = pictures_.size();
      pictures_.emplace_back(bytes.view());
    } catch (const Failure&) {
      texture.absence = "unreadable";
    }
  }

  Source& source_;
  std::vector<std::string>& pictures_;
  std::map<std::string, SceneTexture> known_;
  std::size_t left_ = pictureBudget;
};

}  // namespace

void Scenes::offer(FileReport& file, Analysis& analysis) {
  const Document& document = analysis.result.document;
  TextureFinder& textures = analysis.textures;
  const Model& model = document.model;
  if (model.points.empty()) {
    return;
  }
  if (model.points.size() + model.triangles.size() > mostRecordsDrawn) {
    file.sceneAbsence = SceneAbsence::TooLarge;
    return;
  }
  file.sceneAbsence = SceneAbsence::OverBudget;
  const Rank rank = rankOf(file);
  if (isPastBudget(rank)) {
    return;
  }
  Kept kept;
  kept.scene = sceneOf(document, textures);
  kept.scene.marks = std::move(analysis.result.marks);
  for (std::size_t i = 0; i < kept.scene.textures.size(); ++i) {
    kept.texturePaths.push_back(
        kept.scene.textures[i].absence.empty() ? textures.pathOf(model.textures[i]).value_or(Path()).text() : "");
  }
  kept.bytes = sizeOf(kept.scene);
  keep(rank, std::move(kept));
}

bool Scenes::isPastBudget(const Rank& rank) {
  const std::scoped_lock lock(mutex_);
  return firstDropped_ && rank > *firstDropped_;
}

void Scenes::keep(const Rank& rank, Kept&& kept) {
  const std::scoped_lock lock(mutex_);
  const std::size_t bytes = kept.bytes;
  if ((firstDropped_ && rank > *firstDropped_) || !kept_.emplace(rank, std::move(kept)).second) {
    return;
  }
  bytes_ += bytes;
  while (bytes_ > geometryBudget) {
    auto last = kept_.extract(std::prev(kept_.end()));
    bytes_ -= last.mapped().bytes;
    firstDropped_ = std::move(last.key());
  }
}

void Scenes::finish(Report& report, Source& source) {
  Pictures pictures(source, report.pictures);
  for (auto& [rank, kept] : kept_) {
    const auto file = std::ranges::lower_bound(report.files, rank.path, {}, &FileReport::path);
    if (file == report.files.end() || file->path != rank.path) {
      continue;
    }
    for (std::size_t texture = 0; texture < kept.texturePaths.size(); ++texture) {
      if (!kept.texturePaths[texture].empty()) {
        pictures.give(kept.scene.textures[texture], kept.texturePaths[texture]);
      }
    }
    file->scene = std::make_shared<const Scene>(std::move(kept.scene));
  }
}

}  // namespace neurosis::cli
