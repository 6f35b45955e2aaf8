#pragma once

#include <array>

#include "core/context.hpp"
#include "core/known_findings.hpp"

namespace neurosis {

/// An earlier version of the model that is being linted. Nothing is worked out until it is asked for.
class Parent {
 public:
  Parent(const EarlierVersion& version, Context& present);

  /// Whether it has this finding of the present version, at the same or a higher level. Ask rule by rule.
  bool takeFinding(const Sighting& sighting);

 private:
  bool hasSameText();
  void learnFindings(std::size_t rule);

  Context& present_;
  Context earlier_;
  /// The findings of `knownRule_`, by level.
  std::optional<std::size_t> knownRule_;
  std::array<KnownFindings, 4> known_;
};

}  // namespace neurosis
