// A check that also chooses the fixes of the next round.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "fixing/census.hpp"

namespace neurosis {

/// A round makes the fixes of one stage only: the first that has any.
enum class FixStage : std::uint8_t {
  /// It gives back the model that was meant. What the other rules said before it was not about that model.
  Restore,
  /// Any other safe fix. None changes the mesh.
  Respell,
  Mesh,
};

/// Which of the shown findings are mended.
struct FixChoice {
  std::optional<std::size_t> onlyRule{};
  /// The findings of that rule at other records are left.
  const Elements* onlyAt = nullptr;
  /// So are those that have at least this overlap with these places.
  std::set<Point> avoided{};
  PlaceOverlap avoidedFrom = PlaceOverlap::All;
  /// Only what earlier rounds left behind is mended.
  bool choosesNone = false;

  bool includes(const Observation& finding) const;
};

struct FixSurvey {
  LintResult result{};
  Census census{};
  /// Nothing if no fix was chosen.
  std::optional<FixStage> stage{};
  Fixes fixes{};
  /// By rule, how many findings `fixes` mends.
  std::vector<std::size_t> mended = std::vector<std::size_t>(allRules().size());
  /// No fix of a shown finding was passed over.
  bool isComplete = true;
};

class FixSurveyor {
 public:
  /// Chooses among the fixes that `options.gather` names.
  FixSurveyor(const Settings& settings, Textures& textures, LintOptions options);

  std::optional<Safety> upTo() const { return upTo_; }

  /// For the later rounds of fixes to the mesh, `start` has the findings that they began with. Any other finding of
  /// a guarded rule was left behind by them, and is chosen whether it is shown or not.
  FixSurvey survey(std::string_view text, const FixChoice& choice = {}, Census* start = nullptr) const;

 private:
  const Settings& settings_;
  Textures& textures_;
  LintOptions options_;
  std::optional<Safety> upTo_;
};

}  // namespace neurosis
