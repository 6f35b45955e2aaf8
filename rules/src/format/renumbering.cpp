#include "format/renumbering.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "edit/roughness.hpp"
#include "format/blocks.hpp"
#include "format/two_sides.hpp"
#include "neurosis/number.hpp"

namespace neurosis::rules {
namespace {

template <typename Test>
bool allCornersPass(const Model& model, const Test& test) {
  return std::ranges::all_of(model.triangles.corners,
                             [&](const Corners& corners) { return std::ranges::all_of(corners, test); });
}

bool looksLikeCounts(std::string_view line) {
  for (std::size_t count = 0; count < countsFields.size(); ++count) {
    if (!parseInteger(takeField(line))) {
      return false;
    }
  }
  return line.empty();
}

/// The lines that hold no record. Nothing unless each is a further counts line, as a merge conflict leaves.
std::optional<std::vector<Offset>> spareCountsLines(const Document& document) {
  if (!document.versionLine || !document.countsLine || std::ranges::any_of(document.model.textures, looksLikeCounts)) {
    return std::nullopt;
  }
  std::vector<Offset> spare;
  if (document.errors[FormatRule::Syntax].count == 0) {
    return spare;
  }
  const std::string_view text = document.text;
  PerSection<std::size_t> next;
  for (std::size_t line = nextLine(text, *document.versionLine); line < text.size(); line = nextLine(text, line)) {
    const auto* const holder = std::ranges::find_if(allSections, [&](Section section) {
      const Column<Offset>& lines = document.sections[section].lines;
      return next[section] < lines.size() && lines[next[section]] == line;
    });
    if (holder != allSections.end()) {
      ++next[*holder];
    } else if (line != document.countsLine && !lineAt(text, line).empty()) {
      // Among the rows, three integers are a point that lost a field.
      if (next[Section::Points] > 0 || !looksLikeCounts(lineAt(text, line))) {
        return std::nullopt;
      }
      spare.push_back(static_cast<Offset>(line));
    }
  }
  return spare;
}

/// Whether some triangles may be meant for the later of two points with one number, although the blocks do not pair.
bool mayUseLaterPoints(const Document& document, const Blocks& blocks) {
  const SectionLayout& points = document.sections[Section::Points];
  const SectionLayout& triangles = document.sections[Section::Triangles];
  // Points 0 1 2 again may start a second model, unless the counts were left as they were and show no new triangle.
  const bool hasOldTriangles = triangles.inOrder && triangles.declared == std::ssize(triangles.lines) &&
                               points.declared != std::ssize(points.lines);
  const auto mayStartModel = [&](const Block& block) { return block.number == 0 && block.count >= 3; };
  if (!hasOldTriangles && std::ranges::count_if(blocks[Section::Points], mayStartModel) > 1) {
    return true;
  }
  for (const Block& block : blocks[Section::Triangles]) {
    for (Index offset = 0; offset < block.count; ++offset) {
      const Corners& corners = document.model.triangles.corners[block.first + offset];
      const auto isRepeated = [&](std::int32_t point) { return points.numbering.repeats(point); };
      const auto isByPosition = [&](std::int32_t point) { return point >= points.numbering.end(); };
      if (std::ranges::any_of(corners, isRepeated) && std::ranges::none_of(corners, isByPosition) &&
          !isCopiedTriangle(document, block, offset)) {
        return true;
      }
    }
  }
  return false;
}

/// For points that are in order but for copied lines, as in 0 1 2 2 3 or 0 3 1 2 3: each number's original, which is
/// the first line that goes on with the order. Copies at the very end may also be used by their position.
std::optional<Redirection> keepToOriginals(const Document& document, const Blocks& blocks) {
  Redirection originals;
  std::vector<Index>& targets = originals.targets;
  for (const Block& block : blocks[Section::Points]) {
    while (block.has(static_cast<std::int32_t>(targets.size()))) {
      targets.push_back(block.first + static_cast<Index>(std::ssize(targets) - block.number));
    }
  }
  const auto isCopy = [&](const Block& block) { return block.number >= 0 && block.endNumber() <= std::ssize(targets); };
  if (targets.empty() || !std::ranges::all_of(blocks[Section::Points], isCopy) || mayUseLaterPoints(document, blocks)) {
    return std::nullopt;
  }
  while (targets.back() + 1 == targets.size() && targets.size() < document.model.points.size()) {
    targets.push_back(static_cast<Index>(targets.size()));
  }
  const auto isKnown = [&](std::int32_t point) { return point >= 0 && point < std::ssize(targets); };
  return allCornersPass(document.model, isKnown) ? std::optional(std::move(originals)) : std::nullopt;
}

/// The other way to read the references of points that are out of order. Where numbers repeat, the copy may stand above
/// its original. Where none does, they may be mistyped, with the lines in their places.
Redirection otherReading(const Document& document, const Blocks& blocks) {
  Redirection other{.targets = std::vector<Index>(document.model.points.size())};
  std::iota(other.targets.begin(), other.targets.end(), Index{0});
  for (const Block& block :
       document.sections[Section::Points].numbering.anyRepeats() ? blocks[Section::Points] : std::vector<Block>{}) {
    for (std::int64_t number = std::max(block.number, 0);
         number < std::min(block.endNumber(), std::ssize(other.targets)); ++number) {
      other.targets[static_cast<std::size_t>(number)] = block.first + static_cast<Index>(number - block.number);
    }
  }
  return other;
}

/// Whether the surface is clearly smoother by `other` than by the plan, which must be possible.
bool isSmootherBy(const Redirection& other, const Document& document, const Renumbering& plan) {
  const Model& model = document.model;
  const auto isKnown = [&](std::int32_t point) { return point >= 0 && point < std::ssize(other.targets); };
  if (document.errors[FormatRule::NonFinite].count > 0 || !allCornersPass(model, isKnown)) {
    return false;
  }
  const auto readBy = [&](const Redirection* redirection) {
    Column<Corners> triangles = model.triangles.corners;
    for (Corners& corners : triangles) {
      std::ranges::transform(corners, corners.begin(), [&](std::int32_t point) {
        return static_cast<std::int32_t>(redirection != nullptr
                                             ? redirection->targets[point]
                                             : document.sections[Section::Points].numbering.find(point).value());
      });
    }
    return triangles;
  };
  const std::vector<Redirection>& planned = plan.redirections[Section::Points];
  return rougherBy(readBy(planned.empty() ? nullptr : planned.data()), readBy(&other), model.points) > 0.2;
}

PerSection<std::int64_t> countsAt(std::string_view text, Offset line) {
  PerSection<std::int64_t> counts;
  for (const Section section : allSections) {
    counts[section] = parseInteger(fieldAt(text, line, countField(section))).value_or(0);
  }
  return counts;
}

/// The repair of a file that holds two models, or two versions of one. `spare` are its further counts lines.
std::optional<Renumbering> joinParts(const Document& document, const Blocks& blocks, const std::vector<Offset>& spare) {
  if (!spare.empty()) {
    std::optional<Renumbering> joined = joinSides(document, blocks, countsAt(document.text, spare[0]));
    if (joined) {
      joined->strayLines = spare;
    }
    return spare.size() == 1 ? joined : std::nullopt;
  }
  // Where both sides added as many records, git keeps one counts line.
  if (blocks[Section::Triangles].size() == 2 && blocks[Section::Triangles][1].number > 0) {
    if (auto joined = joinSides(document, blocks, countsAt(document.text, *document.countsLine))) {
      return joined;
    }
  }
  return joinBlocks(document, blocks);
}

}  // namespace

void Renumbering::addTo(Fixes& fixes) const {
  // Another finding has added it already.
  if (std::exchange(fixes.gathersPoints, true)) {
    return;
  }
  for (const Section section : allSections) {
    fixes.renumber[section] = fixes.renumber[section] || covers[section];
  }
  fixes.redirections = redirections;
  fixes.removals[Section::Textures] = repeatedNames;
  fixes.strayLines = strayLines;
}

Renumbering planRenumbering(const Document& document) {
  const SectionLayout& points = document.sections[Section::Points];
  const SectionLayout& triangles = document.sections[Section::Triangles];
  Renumbering plan;
  const bool hasSyntaxError = document.errors[FormatRule::Syntax].count > 0;
  if (points.inOrder && triangles.inOrder && !hasSyntaxError) {
    return plan;
  }
  plan.covers[Section::Points] = !points.inOrder;
  plan.covers[Section::Triangles] = !triangles.inOrder;
  const std::optional<std::vector<Offset>> spare = spareCountsLines(document);
  if (!spare) {
    return plan;
  }
  const bool mayJoin = points.numbering.anyRepeats() || triangles.numbering.anyRepeats() || !spare->empty();
  const Blocks blocks = mayJoin ? blocksOf(document) : Blocks();
  if (std::optional<Renumbering> joined = joinParts(document, blocks, *spare)) {
    return std::move(*joined);
  }
  if (hasSyntaxError) {
    return plan;
  }
  if (std::optional<Redirection> originals = points.inOrder ? std::nullopt : keepToOriginals(document, blocks)) {
    plan.cause = Renumbering::Cause::CopiedLines;
    plan.redirections[Section::Points].push_back(std::move(*originals));
  }
  const auto isClear = [&](std::int32_t point) {
    return points.numbering.find(point) && !points.numbering.repeats(point);
  };
  plan.isPossible =
      points.inOrder || plan.cause == Renumbering::Cause::CopiedLines || allCornersPass(document.model, isClear);
  if (plan.isPossible && !points.inOrder) {
    if (Redirection other = otherReading(document, blocks); isSmootherBy(other, document, plan)) {
      plan.cause = points.numbering.anyRepeats() ? plan.cause : Renumbering::Cause::MistypedNumbers;
      plan.redirections[Section::Points] = {std::move(other)};
    }
  }
  return plan;
}

}  // namespace neurosis::rules
