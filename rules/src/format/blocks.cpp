#include "format/blocks.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "neurosis/number.hpp"

namespace neurosis::rules {
namespace {

Parts partsOf(const std::vector<Block>& triangles) {
  Parts parts;
  for (const Block& block : triangles) {
    parts.push_back(positionsFrom(block.first, block.count));
  }
  return parts;
}

/// The first block starts at 0, and each later one with a number that the first has.
bool startsAgain(const std::vector<Block>& blocks) {
  return blocks.size() > 1 && blocks[0].number == 0 &&
         std::ranges::all_of(blocks, [&](const Block& block) { return blocks[0].has(block.number); });
}

/// Whether each part uses only its own block's points, and those numbered below `shared`.
bool keepToOwnPoints(const Model& model, const Parts& parts, const std::vector<Block>& points, std::int32_t shared) {
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const auto isOwn = [&](std::int32_t point) { return points[part].has(point) || (point >= 0 && point < shared); };
    if (!std::ranges::all_of(parts[part], [&](Index triangle) {
          return std::ranges::all_of(model.triangles.corners[triangle], isOwn);
        })) {
      return false;
    }
  }
  return true;
}

/// For records whose lines do not show where a part's own start: texture names, and points that were renumbered by
/// hand. Each part is taken to have as many as it uses beyond the `shared` ones, if that adds up to all there are.
/// `firstCount` is the first part's count, if it is known.
std::vector<Redirection> redirectByUse(const Model& model, Section section, const Parts& parts, Index shared,
                                       std::optional<Index> firstCount) {
  std::vector<Redirection> redirections;
  std::uint64_t next = std::max({shared, firstCount.value_or(0), reachOf(model, section, parts[0])});
  for (const std::vector<Index>& part : std::span(parts).subspan(1)) {
    const Index own = std::max(shared, reachOf(model, section, part)) - shared;
    if (next + own > model.count(section)) {
      return {};
    }
    redirections.push_back({part, static_cast<std::int32_t>(shared), positionsFrom(static_cast<Index>(next), own)});
    next += own;
  }
  return firstCount || next == model.count(section) ? redirections : std::vector<Redirection>();
}

/// As in points 0 1 2 3 3 4 with triangles 0 1 1 2, where both triangles 1 are the same.
bool areLinesCopiedInPlace(const Document& document, const Blocks& blocks) {
  const Block& first = blocks[Section::Triangles][0];
  const Block& second = blocks[Section::Triangles][1];
  return blocks[Section::Points][1].number > 0 && second.endNumber() > first.endNumber() &&
         isCopiedTriangle(document, second, 0);
}

/// Whether the counts line is still that of the first block.
bool hasFirstCounts(const Document& document, const Blocks& blocks) {
  return blocks[Section::Points].size() > 1 &&
         document.sections[Section::Points].declared == blocks[Section::Points][0].count;
}

/// Where the pasted triangles were numbered on by hand, the old count says where they start.
void splitTrianglesAtCount(const Document& document, Blocks& blocks) {
  std::vector<Block>& triangles = blocks[Section::Triangles];
  const auto declared = static_cast<Index>(document.sections[Section::Triangles].declared.value_or(0));
  if (hasFirstCounts(document, blocks) && triangles.size() == 1 && declared > 0 && declared < triangles[0].count) {
    triangles = {{0, 0, declared}, {declared, 0, triangles[0].count - declared}};
  }
}

/// How the triangles are shared among the blocks of points.
struct Sharing {
  Renumbering::Cause cause;
  Parts parts;
  /// The textures that all parts have in common.
  Index oldTextures = 0;
};

std::optional<Sharing> shareTriangles(const Document& document, const Blocks& blocks) {
  const Model& model = document.model;
  const std::vector<Block>& points = blocks[Section::Points];
  const std::vector<Block>& triangles = blocks[Section::Triangles];
  if (points.size() != triangles.size() || !startsAgain(points) || areLinesCopiedInPlace(document, blocks)) {
    return std::nullopt;
  }
  const std::int32_t oldPoints = points[1].number;
  const std::int32_t oldTriangles = triangles[1].number;
  const auto allStartAt = [](const std::vector<Block>& all, std::int32_t number) {
    return std::all_of(all.begin() + 1, all.end(), [&](const Block& block) { return block.number == number; });
  };
  if (oldPoints > 0 && oldTriangles > 0 && allStartAt(points, oldPoints) && allStartAt(triangles, oldTriangles)) {
    Parts sides = partsOf(triangles);
    if (assignChangedTriangles(model, static_cast<Index>(oldTriangles), oldPoints, sides) &&
        keepToOwnPoints(model, sides, points, oldPoints)) {
      return Sharing{Renumbering::Cause::KeptConflict, std::move(sides),
                     reachOf(model, Section::Textures, positionsFrom(0, static_cast<Index>(oldTriangles)))};
    }
  }
  Parts models = partsOf(triangles);
  if (!keepToOwnPoints(model, models, points, 0)) {
    return std::nullopt;
  }
  return Sharing{Renumbering::Cause::PastedModel, std::move(models)};
}

/// If the names of each part were kept as well, its triangles follow them.
void redirectTextures(const Document& document, const Blocks& blocks, const Sharing& sharing, Renumbering& joined) {
  const std::int64_t declared = document.sections[Section::Textures].declared.value_or(0);
  const bool isCountOld = hasFirstCounts(document, blocks);
  if (isCountOld && declared >= std::ssize(document.model.textures)) {
    return;
  }
  const bool knowsFirst = isCountOld && declared >= 0 && sharing.cause == Renumbering::Cause::PastedModel;
  joined.redirections[Section::Textures] =
      redirectByUse(document.model, Section::Textures, sharing.parts, sharing.oldTextures,
                    knowsFirst ? std::optional(static_cast<Index>(declared)) : std::nullopt);
  joined.covers[Section::Textures] =
      !joined.redirections[Section::Textures].empty() && declared <= std::ssize(document.model.textures);
}

/// A conflict in which each side added triangles with a texture of its own, and at most one side added points.
std::optional<Renumbering> joinTexturedSides(const Document& document, const std::vector<Block>& triangles) {
  if (triangles.size() != 2 || triangles[1].number == 0 || isCopiedTriangle(document, triangles[1], 0)) {
    return std::nullopt;
  }
  const Model& model = document.model;
  const Parts sides = partsOf(triangles);
  const Index old = reachOf(model, Section::Textures, positionsFrom(0, static_cast<Index>(triangles[1].number)));
  Renumbering joined{Renumbering::Cause::KeptConflict, true, {{true, true, true}}};
  joined.redirections[Section::Textures] = redirectByUse(model, Section::Textures, sides, old, {});
  const bool bothAdd = std::ranges::all_of(
      sides, [&](const std::vector<Index>& side) { return reachOf(model, Section::Textures, side) > old; });
  const bool hasAllPoints = keepToOwnPoints(model, sides, {{}, {}}, static_cast<std::int32_t>(model.points.size()));
  return bothAdd && hasAllPoints && !joined.redirections[Section::Textures].empty() ? std::optional(joined)
                                                                                    : std::nullopt;
}

}  // namespace

std::vector<Index> positionsFrom(Index first, std::size_t count) {
  std::vector<Index> positions(count);
  std::iota(positions.begin(), positions.end(), first);
  return positions;
}

Index reachOf(const Model& model, Section section, std::span<const Index> triangles) {
  std::int32_t highest = -1;
  for (const Index triangle : triangles) {
    highest = std::max(highest, section == Section::Textures ? model.triangles.texture[triangle]
                                                             : std::ranges::max(model.triangles.corners[triangle]));
  }
  return static_cast<Index>(highest) + 1;
}

bool assignChangedTriangles(const Model& model, Index oldTriangles, std::int32_t oldPoints, Parts& parts) {
  const auto forEachNewEdge = [&](Index triangle, const auto& visit) {
    const Corners& corners = model.triangles.corners[triangle];
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
      if (std::max(corners[corner], corners[(corner + 1) % 3]) >= oldPoints) {
        visit(corners[corner], corners[(corner + 1) % 3]);
      }
    }
  };
  parts[0].erase(parts[0].begin(), parts[0].begin() + oldTriangles);
  const std::size_t several = parts.size();
  std::map<std::pair<std::int32_t, std::int32_t>, std::size_t> partAt;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    for (const Index triangle : parts[part]) {
      forEachNewEdge(triangle, [&](std::int32_t from, std::int32_t to) {
        std::size_t& owner = partAt.try_emplace({from, to}, part).first->second;
        owner = owner == part ? part : several;
      });
    }
  }
  for (Index triangle = 0; triangle < oldTriangles; ++triangle) {
    std::set<std::size_t> bordered;
    forEachNewEdge(triangle, [&](std::int32_t from, std::int32_t to) {
      if (const auto found = partAt.find({to, from}); found != partAt.end() && found->second != several) {
        bordered.insert(found->second);
      }
    });
    const bool isChanged = std::ranges::max(model.triangles.corners[triangle]) >= oldPoints;
    if (isChanged && bordered.size() != 1) {
      return false;
    }
    parts[isChanged ? *bordered.begin() : 0].push_back(triangle);
  }
  return true;
}

Blocks blocksOf(const Document& document) {
  Blocks blocks;
  for (const Section section : {Section::Points, Section::Triangles}) {
    const Column<Offset>& lines = document.sections[section].lines;
    for (Index index = 0; index < lines.size(); ++index) {
      const std::int32_t number = parseInteger(fieldAt(document.text, lines[index], field::number)).value_or(0);
      if (index == 0 || blocks[section].back().endNumber() != number) {
        blocks[section].push_back({index, number, 0});
      }
      ++blocks[section].back().count;
    }
  }
  return blocks;
}

bool isCopiedTriangle(const Document& document, const Block& block, Index offset) {
  const std::optional<Index> namesake =
      document.sections[Section::Triangles].numbering.find(std::int64_t{block.number} + offset);
  const Triangle one = document.model.triangles[block.first + offset];
  const Triangle other = document.model.triangles[namesake.value_or(block.first + offset)];
  return one.corners == other.corners && one.uvs == other.uvs && one.texture == other.texture && one.mesh == other.mesh;
}

std::optional<Renumbering> joinBlocks(const Document& document, Blocks blocks) {
  splitTrianglesAtCount(document, blocks);
  const std::vector<Block>& points = blocks[Section::Points];
  const std::vector<Block>& triangles = blocks[Section::Triangles];
  if (points.empty() || !startsAgain(triangles)) {
    return std::nullopt;
  }
  Renumbering joined;
  std::optional<Sharing> sharing = shareTriangles(document, blocks);
  if (sharing) {
    for (std::size_t part = 1; part < points.size(); ++part) {
      joined.redirections[Section::Points].push_back(
          {sharing->parts[part], points[part].number, positionsFrom(points[part].first, points[part].count)});
    }
  } else if (points.size() == 1 && points[0].number == 0 &&
             std::ranges::all_of(triangles, [](const Block& block) { return block.number == 0; })) {
    // The pasted points were numbered on by hand, and the pasted triangles left as they were.
    sharing = Sharing{Renumbering::Cause::PastedModel, partsOf(triangles)};
    joined.redirections[Section::Points] = redirectByUse(document.model, Section::Points, sharing->parts, 0, {});
  }
  if (joined.redirections[Section::Points].empty()) {
    return document.sections[Section::Points].inOrder ? joinTexturedSides(document, triangles) : std::nullopt;
  }
  joined.cause = sharing->cause;
  joined.isPossible = true;
  joined.covers[Section::Points] = joined.covers[Section::Triangles] = true;
  // A part that was copied within the model goes on using the model's textures.
  if (joined.cause == Renumbering::Cause::KeptConflict || points.back().number == 0) {
    redirectTextures(document, blocks, *sharing, joined);
  }
  return joined;
}

}  // namespace neurosis::rules
