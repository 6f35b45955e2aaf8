#pragma once

#include <array>

#include "core/context.hpp"
#include "core/known_findings.hpp"
#include "neurosis/matching.hpp"

namespace neurosis {

/// An earlier version of the model that is being linted. Nothing is worked out until it is asked for.
class Parent {
 public:
  Parent(const EarlierVersion& version, Context& present);
  Parent(const Parent&) = delete;
  Parent& operator=(const Parent&) = delete;

  /// Whether it has this finding of the present version, at the same or a higher level. Ask rule by rule.
  bool takeFinding(const Sighting& sighting);

  Context& earlier() { return earlier_; }
  /// Only if the earlier version is whole, and the present one has every record.
  const Matching& matching();

 private:
  bool hasSameText();
  std::span<const Point> followPoints();
  void learnFindings(std::size_t rule);

  Context& present_;
  Context earlier_;
  std::optional<Matching> matching_;
  /// Where the earlier version's points are now. Empty until one of its findings needs that.
  std::vector<Point> presentPlaces_;
  /// The findings of `knownRule_`, by level.
  std::optional<std::size_t> knownRule_;
  std::array<KnownFindings, 4> known_;
};

}  // namespace neurosis
