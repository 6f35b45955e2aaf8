// Chooses the models that a report draws, and gathers their scenes and textures within the budgets.
#pragma once

#include <map>
#include <mutex>

#include "commands/pictures.hpp"
#include "project/analysis.hpp"
#include "report/report.hpp"

namespace neurosis::cli {

/// Keeps models in the order of their claims until one does not fit. The choice is the same in whatever order they
/// arrive, and no more than the budget is ever held.
class Scenes {
 public:
  /// For a described file. Takes the marks out of the analysis. Any thread may call it.
  void offer(FileReport& file, Analysis& analysis, unsigned jobs);

  /// Hands the scenes to the report's files, and reads their textures.
  void finish(Report& report);

 private:
  /// How much a model needs to be drawn. The least comes first.
  struct Claim {
    /// Negated counts of errors, warnings and notes: of the findings that need a picture, then of all.
    std::array<std::int64_t, 3> needingPicture;
    std::array<std::int64_t, 3> all;
    bool isUnchanged;
    std::size_t fileSize;
    std::string path;

    std::strong_ordering operator<=>(const Claim&) const = default;
  };

  struct Kept {
    std::optional<SceneDraft> present;
    std::optional<SceneDraft> earlier;

    std::size_t bytes() const;
  };

  bool isPastBudget(const Claim& claim);
  void keep(Claim&& claim, Kept&& kept);

  std::mutex mutex_;
  std::map<Claim, Kept> kept_;
  std::size_t bytes_ = 0;
  /// The strongest claim that has had to go. All weaker ones go too.
  std::optional<Claim> firstDropped_;
};

}  // namespace neurosis::cli
