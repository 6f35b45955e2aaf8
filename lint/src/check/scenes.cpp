#include "check/scenes.hpp"

#include <algorithm>

#include "check/attempt.hpp"
#include "neurosis/text.hpp"
#include "report/describe.hpp"

namespace neurosis::cli {
namespace {

template <typename Findings, typename ElementsOf>
std::vector<Marks> marksOf(const FileReport& file, const Findings& findings, const ElementsOf& elementsOf) {
  const auto append = [](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); };
  std::vector<Marks> all;
  for (const auto& finding : findings) {
    if (std::ranges::count(file.excused, finding.rule, &RuleTally::rule) > 0) {
      continue;
    }
    const auto found = std::ranges::find_if(
        all, [&](const Marks& marks) { return marks.rule == finding.rule && marks.level == finding.level; });
    Marks& marks = found == all.end() ? all.emplace_back(Marks{finding.rule, finding.level}) : *found;
    const Elements& elements = elementsOf(finding);
    ++marks.findings;
    append(marks.elements.points, elements.points);
    append(marks.elements.triangles, elements.triangles);
    append(marks.elements.edges, elements.edges);
  }
  return all;
}

/// Only listed findings have been described, so a model with more is checked again. Other reports pay nothing for that.
std::vector<Marks> markFaults(const FileReport& file, const Document& document, const Settings& settings,
                              Textures& textures) {
  if (sumOf(file.tallies).total() == file.findings.size()) {
    return marksOf(file, file.findings, [](const ReportedFinding& finding) -> auto& { return finding.elements; });
  }
  const LintResult again = lint(document.text, settings, textures, {.limitPerRule = mostMarkedFindings});
  return marksOf(file, again.findings, [](const Finding& finding) -> auto& { return finding.diagnostic.elements; });
}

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
      const Bytes bytes = attempt("read", "a texture", [&] { return source_.read(path); });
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

void Scenes::offer(FileReport& file, const Document& document, const Settings& settings, TextureFinder& textures) {
  const Model& model = document.model;
  if (model.points.empty()) {
    return;
  }
  if (model.points.size() + model.triangles.size() > mostRecordsDrawn) {
    file.sceneAbsence = SceneAbsence::TooLarge;
    return;
  }
  file.sceneAbsence = SceneAbsence::OverBudget;
  const Standing standing = standingOf(file);
  if (isPastBudget(standing)) {
    return;
  }
  Kept kept;
  kept.scene = sceneOf(document, textures);
  kept.scene.marks = markFaults(file, document, settings, textures);
  for (std::size_t i = 0; i < kept.scene.textures.size(); ++i) {
    kept.texturePaths.push_back(kept.scene.textures[i].absence.empty() ? textures.pathOf(model.textures[i]).value_or("")
                                                                       : "");
  }
  kept.bytes = sizeOf(kept.scene);
  keep(standing, std::move(kept));
}

bool Scenes::isPastBudget(const Standing& standing) {
  const std::scoped_lock lock(mutex_);
  return firstDropped_ && standing > *firstDropped_;
}

void Scenes::keep(const Standing& standing, Kept&& kept) {
  const std::scoped_lock lock(mutex_);
  const std::size_t bytes = kept.bytes;
  if ((firstDropped_ && standing > *firstDropped_) || !kept_.emplace(standing, std::move(kept)).second) {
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
  for (auto& [standing, kept] : kept_) {
    const auto file = std::ranges::lower_bound(report.files, standing.path, {}, &FileReport::path);
    if (file == report.files.end() || file->path != standing.path) {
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
