#include <algorithm>
#include <array>

#include "edit/edit_rules.hpp"
#include "neurosis/rule.hpp"

// Each rule is defined in a file of its own. This order is the order of the docs and of `datlint rules`.
// clang-format off
#define NEUROSIS_RULES(RULE) \
  RULE(notAModel) \
  RULE(lfsPointer) \
  RULE(mergeConflict) \
  RULE(tooLarge) \
  RULE(encoding) \
  RULE(version) \
  RULE(syntax) \
  RULE(decimalComma) \
  RULE(nonFinite) \
  RULE(countMismatch) \
  RULE(indexOrder) \
  RULE(pointReference) \
  RULE(textureIndex) \
  NEUROSIS_EDIT_RULES(RULE) \
  RULE(uvRange) \
  RULE(meshIndex) \
  RULE(coordinateRange) \
  RULE(emptyModel) \
  RULE(unusedPoint) \
  RULE(unusedTexture) \
  RULE(degenerateTriangle) \
  RULE(duplicateTriangle) \
  RULE(flippedTriangle) \
  RULE(zFighting) \
  RULE(tJunction) \
  RULE(duplicateTexture) \
  RULE(texturePath) \
  RULE(textureMissing) \
  RULE(textureCase) \
  RULE(textureInvalid) \
  RULE(portableName) \
  RULE(hole) \
  RULE(nonManifoldEdge) \
  RULE(nonManifoldPoint) \
  RULE(selfIntersection) \
  RULE(insideOut) \
  RULE(duplicatePoint) \
  RULE(sliverTriangle) \
  RULE(uvCollapsed) \
  RULE(uvFlipped) \
  RULE(uvOverlap) \
  RULE(texelDensity) \
  RULE(textureSize) \
  RULE(textureFormat) \
  RULE(budget)
// clang-format on

namespace neurosis {
namespace rules {
#define NEUROSIS_DECLARE(name) extern const Rule name;
NEUROSIS_RULES(NEUROSIS_DECLARE)
}  // namespace rules

std::span<const Rule* const> allRules() {
#define NEUROSIS_LIST(name) &rules::name,
  static constexpr std::array registry{NEUROSIS_RULES(NEUROSIS_LIST)};
  return registry;
}

std::optional<std::size_t> findRule(std::string_view name) {
  const auto index = static_cast<std::size_t>(std::ranges::find(allRules(), name, &Rule::name) - allRules().begin());
  return index < allRules().size() ? std::optional(index) : std::nullopt;
}

}  // namespace neurosis
