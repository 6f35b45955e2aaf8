#include "core/parent.hpp"

#include "core/run_rule.hpp"

namespace neurosis {

Parent::Parent(const EarlierVersion& version, Context& present)
    : present_(present),
      earlier_{version.document, version.document.model, version.settings, version.textures, present.jobs} {
  if (version.document.isWhole() && hasEveryRecord(present.document)) {
    earlier_.presentPlaces = [this] { return followPoints(); };
  }
}

bool Parent::hasSameText() {
  // The document of a file that is too large has no text.
  return !earlier_.document.text.empty() && earlier_.identifyText() == present_.identifyText();
}

const Matching& Parent::matching() {
  return matching_ ? *matching_ : matching_.emplace(match(earlier_.model, present_.model, present_.jobs));
}

/// A finding is known by its places, so it stays the same one only if the earlier points take their present ones.
std::span<const Point> Parent::followPoints() {
  if (!presentPlaces_.empty()) {
    return presentPlaces_;
  }
  presentPlaces_.assign(earlier_.model.points.begin(), earlier_.model.points.end());
  for (std::size_t point = 0; point < presentPlaces_.size(); ++point) {
    if (const Index partner = matching().points.later[point]; partner != unpaired) {
      presentPlaces_[point] = present_.model.points[partner];
    }
  }
  return presentPlaces_;
}

void Parent::learnFindings(std::size_t rule) {
  knownRule_ = earlier_.rule = rule;
  std::array<Excuse, 4> byLevel;
  if (canRun(earlier_) && (earlier_.document.isWhole() || hasSameText())) {
    surveyRule(earlier_, [&](const Sighting& sighting) {
      addSighting(byLevel[static_cast<std::size_t>(sighting.level)], sighting);
    });
  }
  for (std::size_t level = 0; level < byLevel.size(); ++level) {
    known_[level] = KnownFindings(std::move(byLevel[level]));
  }
}

bool Parent::takeFinding(const Sighting& sighting) {
  if (allRules()[sighting.rule]->scope == Rule::Scope::Format) {
    return hasSameText();
  }
  if (knownRule_ != sighting.rule) {
    learnFindings(sighting.rule);
  }
  for (auto level = static_cast<std::size_t>(sighting.level); level < known_.size(); ++level) {
    if (known_[level].take(sighting.identity, sighting.amount)) {
      return true;
    }
  }
  return false;
}

}  // namespace neurosis
