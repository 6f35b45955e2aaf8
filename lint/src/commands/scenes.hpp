// Gathers the scenes of a run's worst models, and their textures, within the budgets.
#pragma once

#include <map>
#include <mutex>

#include "project/analysis.hpp"
#include "report/report.hpp"

namespace neurosis::cli {

/// Keeps the longest run of models, worst first, that fits the budget. That run is the same in whatever order they
/// arrive, and no more than it is ever held.
class Scenes {
 public:
  /// For a described file. Any thread may call it.
  void offer(FileReport& file, Analysis& analysis);

  /// Hands the scenes to the report's files, and reads their textures.
  void finish(Report& report, Source& source);

 private:
  struct Kept {
    Scene scene;
    /// For each texture, the file to embed, or nothing.
    std::vector<std::string> texturePaths;
    std::size_t bytes = 0;
  };

  bool isPastBudget(const Rank& rank);
  void keep(const Rank& rank, Kept&& kept);

  std::mutex mutex_;
  std::map<Rank, Kept> kept_;
  std::size_t bytes_ = 0;
  /// The worst model that has had to go. All that are less bad go too.
  std::optional<Rank> firstDropped_;
};

}  // namespace neurosis::cli
