#include "format/two_sides.hpp"

#include <algorithm>

namespace neurosis::rules {
namespace {

/// Of one section: the first side's records, of which `shared` are the second's too, and those that the second added.
struct SideCounts {
  Index shared;
  Index first;
  Index added;

  bool collide() const { return added > 0 && first > shared; }
};

std::optional<SideCounts> sideCountsOf(const Document& document, Section section, std::int64_t second) {
  const std::int64_t first = document.sections[section].declared.value_or(-1);
  const std::int64_t added = std::ssize(document.sections[section].lines) - first;
  const std::int64_t shared = second - added;
  if (added < 0 || shared < 0 || shared > first) {
    return std::nullopt;
  }
  return SideCounts{static_cast<Index>(shared), static_cast<Index>(first), static_cast<Index>(added)};
}

bool isNumberedAsSides(const std::vector<Block>& blocks, const SideCounts& counts) {
  if (!counts.collide()) {
    return blocks.empty() || (blocks.size() == 1 && blocks[0].number == 0);
  }
  return blocks.size() == 2 && blocks[0].number == 0 && blocks[1].first == counts.first &&
         blocks[1].number == std::int64_t{counts.shared};
}

/// Git often makes one conflict of the counts and the names, so that each side has the whole list. The names that
/// both lists start with are then shared. Gives the positions of their copies.
std::vector<Index> shareRepeatedNames(const std::vector<std::string>& names, SideCounts& counts) {
  if (counts.shared > 0) {
    return {};
  }
  const std::span<const std::string> all = names;
  const auto differing = std::ranges::mismatch(all.first(counts.first), all.subspan(counts.first));
  counts.shared = static_cast<Index>(differing.in1 - all.begin());
  counts.added -= counts.shared;
  return positionsFrom(counts.first, counts.shared);
}

}  // namespace

std::optional<Renumbering> joinSides(const Document& document, const Blocks& blocks,
                                     const PerSection<std::int64_t>& second) {
  const Model& model = document.model;
  PerSection<SideCounts> counts;
  for (const Section section : allSections) {
    const std::optional<SideCounts> found = sideCountsOf(document, section, second[section]);
    if (!found || !isNumberedAsSides(blocks[section], section == Section::Textures ? SideCounts{} : *found)) {
      return std::nullopt;
    }
    counts[section] = *found;
  }
  const SideCounts& points = counts[Section::Points];
  const SideCounts& triangles = counts[Section::Triangles];
  Renumbering joined{points.shared > 0 ? Renumbering::Cause::KeptConflict : Renumbering::Cause::PastedModel};
  joined.repeatedNames = shareRepeatedNames(model.textures, counts[Section::Textures]);

  // An old triangle that was given a new texture shows no sign of whose it is.
  if (counts[Section::Textures].collide() &&
      reachOf(model, Section::Textures, positionsFrom(0, triangles.shared)) > counts[Section::Textures].shared) {
    return std::nullopt;
  }
  Parts sides{positionsFrom(0, triangles.first), positionsFrom(triangles.first, triangles.added)};
  if (points.collide() &&
      !assignChangedTriangles(model, triangles.shared, static_cast<std::int32_t>(points.shared), sides)) {
    return std::nullopt;
  }
  for (const Section section : {Section::Textures, Section::Points}) {
    const auto [shared, first, added] = counts[section];
    if (reachOf(model, section, sides[1]) > shared + added ||
        (counts[section].collide() && reachOf(model, section, sides[0]) > first)) {
      return std::nullopt;
    }
    const auto start = static_cast<Index>(model.count(section)) - added;
    joined.redirections[section].push_back({sides[1], static_cast<std::int32_t>(shared), positionsFrom(start, added)});
  }
  joined.covers = {{true, true, true}};
  joined.isPossible = true;
  return joined;
}

}  // namespace neurosis::rules
