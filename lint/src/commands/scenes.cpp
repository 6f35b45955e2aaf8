#include "commands/scenes.hpp"

#include <algorithm>

#include "report/differences.hpp"

namespace neurosis::cli {
namespace {

/// A flipped triangle or a drastic change does. A finding that its line explains, such as a typing error, does not.
bool needsPicture(const Marks& marks) {
  const Rule& rule = *allRules()[marks.rule];
  return (rule.scope == Rule::Scope::WholeMesh && hasGeometry(marks.elements)) ||
         rule.history != Rule::History::Ignored;
}

std::array<std::int64_t, 3> negatedCountsNeedingPicture(const std::vector<Marks>& allMarks) {
  FileReport needing;
  RuleTally& tally = needing.tallies.emplace_back();
  for (const Marks& marks : allMarks) {
    tally.at(marks.level) += needsPicture(marks) ? marks.findings : 0;
  }
  return rankOf(needing).negatedCounts;
}

/// The lines of `datlint diff`, and what each is about in either version.
struct DescribedChange {
  std::vector<std::string> lines{};
  std::vector<Elements> before{};
  std::vector<Elements> after{};

  void add(std::string line, const Touched* touched = nullptr) {
    lines.push_back(std::move(line));
    before.push_back(touched ? touched->before : Elements());
    after.push_back(touched ? touched->after : Elements());
  }
};

DescribedChange describeChange(const Document& before, const Document& after, unsigned jobs) {
  DescribedChange change;
  if (!after.isWhole()) {
    change.add("changed, but not compared while it has format errors");
  } else if (!before.isWhole()) {
    change.add(changedFromUnknown);
  } else {
    const Difference difference = differenceOf(before.model, after.model, jobs);
    for (Remark& remark : remarksOn(difference)) {
      change.add(std::move(remark.text), remark.touched);
    }
  }
  return change;
}

bool isTooLargeToDraw(const Model& model) {
  return model.points.size() + model.triangles.size() > mostRecordsDrawn;
}

/// Nothing if there is no point to draw.
std::optional<SceneDraft> draftOf(const Document& document, TextureFinder& textures, std::vector<Elements> changes) {
  if (document.model.points.empty()) {
    return std::nullopt;
  }
  SceneDraft draft{sceneOf(document, textures), &textures.source()};
  draft.scene.changes = std::move(changes);
  draft.findPictureFiles(document.model, textures);
  return draft;
}

}  // namespace

std::size_t Scenes::Kept::bytes() const {
  return (present ? sizeOf(present->scene) : 0) + (earlier ? sizeOf(earlier->scene) : 0);
}

void Scenes::offer(FileReport& file, Analysis& analysis, unsigned jobs) {
  const Document& document = analysis.result.document;
  // A merge is shown against its first parent.
  EarlierModel* const earlier = analysis.earlier.empty() ? nullptr : analysis.earlier.front().get();
  const bool isChanged = earlier != nullptr && earlier->document.text != document.text;
  DescribedChange change = isChanged ? describeChange(earlier->document, document, jobs) : DescribedChange();
  file.difference = std::move(change.lines);
  if (isTooLargeToDraw(document.model)) {
    file.sceneAbsence = SceneAbsence::TooLarge;
    return;
  }
  file.sceneAbsence = document.model.points.empty() ? SceneAbsence::NothingToDraw : SceneAbsence::OverBudget;
  Claim claim{negatedCountsNeedingPicture(analysis.result.marks), rankOf(file).negatedCounts, !isChanged,
              document.text.size(), file.path};
  if (isPastBudget(claim)) {
    return;
  }

  Kept kept{draftOf(document, analysis.textures, std::move(change.after)), std::nullopt};
  if (kept.present) {
    kept.present->scene.marks = std::move(analysis.result.marks);
  }
  if (kept.bytes() > geometryBudget) {
    file.sceneAbsence = SceneAbsence::TooLarge;
    return;
  }
  if (isChanged && !isTooLargeToDraw(earlier->document.model)) {
    kept.earlier = draftOf(earlier->document, earlier->textures.finder(), std::move(change.before));
  }
  if (kept.bytes() > geometryBudget) {
    kept.earlier.reset();
  }
  keep(std::move(claim), std::move(kept));
}

bool Scenes::isPastBudget(const Claim& claim) {
  const std::scoped_lock lock(mutex_);
  return firstDropped_ && claim > *firstDropped_;
}

void Scenes::keep(Claim&& claim, Kept&& kept) {
  const std::size_t bytes = kept.bytes();
  const std::scoped_lock lock(mutex_);
  if ((firstDropped_ && claim > *firstDropped_) || !kept_.emplace(std::move(claim), std::move(kept)).second) {
    return;
  }
  bytes_ += bytes;
  while (bytes_ > geometryBudget) {
    auto last = kept_.extract(std::prev(kept_.end()));
    bytes_ -= last.mapped().bytes();
    firstDropped_ = std::move(last.key());
  }
}

void Scenes::finish(Report& report) {
  ReportPictures pictures;
  const auto complete = [&](std::optional<SceneDraft>& draft) {
    return draft ? std::make_shared<const Scene>(pictures.complete(std::move(*draft))) : nullptr;
  };
  for (auto& [claim, kept] : kept_) {
    const auto file = std::ranges::lower_bound(report.files, claim.path, {}, &FileReport::path);
    // A model that changed on disk while it was read is no longer among the files.
    if (file != report.files.end() && file->path == claim.path) {
      file->scene = complete(kept.present);
      file->earlierScene = complete(kept.earlier);
    }
  }
  report.pictures = std::move(pictures).take();
}

}  // namespace neurosis::cli
