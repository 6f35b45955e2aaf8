#pragma once

#include <set>
#include <vector>

#include "neurosis/lint.hpp"

namespace neurosis {

/// Whether a fix to the mesh may leave no more of this rule's findings, even if the rule is off.
bool isGuarded(std::size_t rule);

enum class PlaceOverlap : std::uint8_t { None, Some, All };

/// How many of the finding's places are among these: its point, or the corners of its triangle or edges.
PlaceOverlap overlapOf(const Observation& finding, const std::set<Point>& places);

/// All findings of one check: shown, excused, old or only watched. They are told apart by where they are, so that a
/// finding is known again after its record has been renumbered.
class Census {
 public:
  void add(const Observation& finding);

  std::size_t total(std::size_t rule) const { return rules_[rule].total; }
  bool showsMoreErrors(const Census& before, std::size_t rule) const;
  /// That, or more findings of any kind if the rule is guarded.
  bool exceeds(const Census& before, std::size_t rule) const;
  /// The places of the new findings of the rules that exceed. `document` is the one that was checked.
  std::set<Point> placesOfExcess(Census& before, const Document& document) const;

  /// Matches the findings of a later check with those of a census, one to one.
  class Matcher {
   public:
    explicit Matcher(Census& census) : census_(census), taken_(census.rules_.size()) {}

    /// Whether the census has such a finding left.
    bool take(const Observation& finding);
    bool take(std::size_t rule, std::uint64_t key);

   private:
    Census& census_;
    /// By rule: how many entries of each key are taken, at the first of them.
    std::vector<std::vector<Index>> taken_;
  };

 private:
  struct Entry {
    std::uint64_t key;
    std::optional<Section> section;
    Index record;
    /// A range of `edges_`.
    Index firstEdge;
    Index edges;
  };

  struct OfRule {
    std::size_t total = 0;
    std::size_t shownErrors = 0;
    std::vector<Entry> entries{};
  };

  std::vector<OfRule> rules_ = std::vector<OfRule>(allRules().size());
  std::vector<Edge> edges_;
};

}  // namespace neurosis
