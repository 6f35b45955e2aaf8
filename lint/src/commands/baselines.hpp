// Keeping baselines up to date with a run's findings.
#pragma once

#include <map>

#include "commands/saving.hpp"
#include "project/analysis.hpp"

namespace neurosis::cli {

enum class BaselineMode : std::uint8_t { Use, Prune, Update, UpdateWithErrors };

class Baselines {
 public:
  /// Loads those that the targets need, and claims their paths. Throws `Failure`.
  Baselines(Session& session, Outputs& outputs, const Targets& targets, BaselineMode mode);

  /// The highest level at which this run records a model's new findings.
  Level recordsUpTo(const Target& target);
  /// Works out what a model's entries are to become. Threads may call this at once, for different models.
  /// True if new findings have taken the place of excused ones, as when a model is moved, and no other error stands.
  bool review(std::size_t model, const Analysis& analysis, const RuleChoices& choices);
  /// Writes the baselines if the mode says so, and adds a remark for each. Returns how many entries are still stale.
  std::size_t finish(std::string& remarks);

 private:
  struct Review {
    BaselineFile* file = nullptr;
    std::string key{};
    /// Where its entries are now, which for a renamed model is under its old path.
    const Baseline::value_type* before = nullptr;
    FileBaseline entries{};
    /// A printable line for each entry that excuses more than it did.
    std::vector<std::string> additions{};
    std::size_t refusedErrors = 0;
    bool passesCeiling = false;
  };

  BaselineFile* fileFor(const Path& folder);
  Baseline revised(BaselineFile& file) const;
  void save(const BaselineFile& file, const Baseline& next, std::string& remarks);

  Session& session_;
  const Targets& targets_;
  BaselineMode mode_;
  std::map<Path, BaselineFile*> files_;
  std::vector<Review> reviews_;
};

}  // namespace neurosis::cli
