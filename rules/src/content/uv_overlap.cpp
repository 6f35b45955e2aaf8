#include <bit>

#include "content/pairs.hpp"
#include "content/uvs.hpp"
#include "neurosis/sided_sets.hpp"

namespace neurosis::rules {
namespace {

constexpr std::array uvOverlapOptions{
    Option{"gutter", Option::Type::Size, std::nullopt, "The fewest texels between two islands"},
};

/// The triangles of one texture as they lie on it. They go by their position in `triangles`.
class UvLayout {
 public:
  UvLayout(Context& context, std::span<const Index> triangles) : context_(context), triangles_(triangles) {
    Bounds bounds{{0, 0, 0}, {1, 1, 0}};
    points_.reserve(3 * triangles.size());
    corners_.reserve(triangles.size());
    for (const Index triangle : triangles) {
      const Uvs& uvs = context.model.triangles.uvs[triangle];
      const auto first = static_cast<std::int32_t>(points_.size());
      for (std::size_t corner = 0; corner < 3; ++corner) {
        points_.push_back({uvs[2 * corner], uvs[2 * corner + 1], 0});
        bounds.add(points_.back());
      }
      // All are made to face one way, since a mirrored triangle takes texels too.
      corners_.push_back(uvTurn(uvs) > 0 ? Corners{first, first + 1, first + 2} : Corners{first, first + 2, first + 1});
    }
    tolerance_ = toleranceFor(bounds);
  }

  Pairs findOverlaps() const {
    const SpatialIndex index({points_, corners_, Contact::Overlap, tolerance_}, context_.jobs);
    return inModel(index.findPairs([&](const Shape& a, const Shape& b) { return overlapsInPlane(a, b, tolerance_); }),
                   triangles_);
  }

  /// Triangles with an edge on their island's border that is too near another island's.
  Pairs findNarrowGutters(const Image& image, double gutter) const {
    const Column<Corners> joined = joinCorners();
    SidedSets islands(points_.size());
    for (const auto& [a, b, c] : joined) {
      islands.join(a, b);
      islands.join(a, c);
    }
    std::vector<OpenSide> border = Adjacency(joined, points_.size(), context_.jobs).openSides();
    std::ranges::stable_sort(border, {}, &OpenSide::triangle);

    std::vector<Point> texels;
    std::vector<Corners> edges;
    std::vector<std::int32_t> islandOf;
    std::vector<Index> owners;
    for (const auto& [ends, triangle] : border) {
      const auto first = static_cast<std::int32_t>(texels.size());
      for (const Index end : ends) {
        texels.push_back(
            {asFloat(double{points_[end][0]} * image.width), asFloat(double{points_[end][1]} * image.height), 0});
      }
      edges.push_back({first, first + 1, first + 1});
      islandOf.push_back(static_cast<std::int32_t>(islands.find(ends[0]).root));
      owners.push_back(triangles_[triangle]);
    }
    // Islands that were laid out exactly a gutter apart pass, however they were rounded.
    const double least = std::max(gutter - tolerance_ * std::max(image.width, image.height), gutter / 2);
    const SpatialIndex index({texels, edges, Contact::Near, least, islandOf}, context_.jobs);
    return inModel(index.findPairs([least](const Shape& a, const Shape& b) { return gapBetween(a, b) < least; }),
                   owners);
  }

 private:
  /// The corners, with those that share both their coordinates and their place in space made one.
  Column<Corners> joinCorners() const {
    const Column<Index>& places = context_.mesh().places();
    Column<Point> keys = points_;
    for (std::size_t corner = 0; corner < keys.size(); ++corner) {
      // The floats from 0.5 upward give each place a value of its own.
      const Index place = places[context_.model.triangles.corners[triangles_[corner / 3]][corner % 3]];
      keys[corner][2] = std::bit_cast<float>(std::bit_cast<Index>(0.5F) + place);
    }
    const Column<Index> firsts = placesOf(keys, context_.jobs);
    Column<Corners> joined(triangles_.size());
    for (std::size_t corner = 0; corner < firsts.size(); ++corner) {
      joined[corner / 3][corner % 3] = static_cast<std::int32_t>(firsts[corner]);
    }
    return joined;
  }

  static Pairs inModel(Pairs pairs, std::span<const Index> triangleOf) {
    for (std::vector<Pair>* list : {&pairs.found, &pairs.leading}) {
      for (Pair& pair : *list) {
        pair = {triangleOf[pair.later], triangleOf[pair.earlier]};
      }
    }
    if (pairs.stoppedAt) {
      pairs.stoppedAt = triangleOf[*pairs.stoppedAt];
    }
    return pairs;
  }

  Context& context_;
  std::span<const Index> triangles_;
  Column<Point> points_;
  Column<Corners> corners_;
  double tolerance_;
};

/// For each texture, the triangles that take texels of it.
std::vector<std::vector<Index>> trianglesByTexture(Context& context) {
  const Triangles& triangles = context.model.triangles;
  const Selection unpaired = unpairedTriangles(context);
  const auto takesTexels = [&](std::size_t triangle) {
    return triangles.texture[triangle] != noTexture && !unpaired.contains(triangle) &&
           coversTexels(triangles.uvs[triangle]);
  };
  std::vector<std::vector<Index>> byTexture(context.model.textures.size());
  Selection::where(context.jobs, triangles.size(), takesTexels).forEach([&](Index triangle) {
    byTexture[triangles.texture[triangle]].push_back(triangle);
  });
  return byTexture;
}

void checkUvOverlap(Context& context, Findings& findings) {
  const Model& model = context.model;
  const double gutter = context.option("gutter").value_or(0);
  Selection isReported(model.triangles.size());
  Selection isOnlyNear(model.triangles.size());
  Pairs all;
  const auto take = [&](const Pairs& pairs, bool areOnlyNear) {
    for (const Pair& pair : pairs.found) {
      if (!isReported.contains(pair.later)) {
        isReported.add(pair.later);
        all.found.push_back(pair);
        if (areOnlyNear) {
          isOnlyNear.add(pair.later);
        }
      }
    }
    all.leading.insert(all.leading.end(), pairs.leading.begin(), pairs.leading.end());
    all.stoppedAt = all.stoppedAt ? all.stoppedAt : pairs.stoppedAt;
  };
  const std::vector<std::vector<Index>> byTexture = trianglesByTexture(context);
  for (Index texture = 0; texture < byTexture.size(); ++texture) {
    if (byTexture[texture].size() < 2) {
      continue;
    }
    const UvLayout layout(context, byTexture[texture]);
    take(layout.findOverlaps(), false);
    if (gutter > 0 && context.textureFile(texture).image.width > 0) {
      take(layout.findNarrowGutters(context.textureFile(texture).image, gutter), true);
    }
  }
  std::ranges::stable_sort(all.found, {}, &Pair::later);
  // A triangle may lead in one search and be reported by the other, or lead with several of its edges.
  std::erase_if(all.leading, [&](const Pair& pair) {
    const bool isListed = isReported.contains(pair.earlier);
    isReported.add(pair.earlier);
    return isListed;
  });
  std::ranges::stable_sort(all.leading, {}, &Pair::later);
  reportPairs(context, findings, all, [&](const Pair& pair, Diagnostic& finding) {
    const std::string name = quoteName(model.textures[model.triangles.texture[pair.later]]);
    if (isOnlyNear.contains(pair.later)) {
      finding.message = fmt::format("triangle {} is nearer to the island of triangle {} on {} than the gutter of {} {}",
                                    pair.later, pair.earlier, name, gutter, gutter == 1 ? "texel" : "texels");
      finding.help = "move the islands apart, so that neither bleeds into the other when the texture is filtered";
    } else {
      finding.message = fmt::format("triangle {} shares texels of {} with triangle {}", pair.later, name, pair.earlier);
      finding.help = "give each its own part of the texture, unless they are meant to look alike";
    }
  });
}

}  // namespace

extern constexpr Rule uvOverlap{
    .name = "uv-overlap",
    .scope = Rule::Scope::WholeMesh,
    .level = Level::Off,
    .summary = "A triangle shares texels with an earlier one",
    .explanation =
        "Paint or baked light that is meant for one shows on both. Tiled and mirrored models share texels on purpose. "
        "Coordinates are compared as written, so a part that is moved a whole texture aside overlaps nothing. With "
        "\"gutter\", a triangle is also reported if its edge on the border of an island is nearer than that to an "
        "earlier one of another island. An island is a set of triangles joined by corners that share their place and "
        "their coordinates. The gutter needs the texture's size, so it skips textures that are missing or not "
        "examined. Duplicates and triangles without area, in space or on the texture, are left out.",
    .options = uvOverlapOptions,
    .bad = {R"(0.5
1 4 2
crate.png
0 0 0 0
1 1 0 0
2 0 1 0
3 1 1 0
0 0 0 0 1 2 0 0 1 0 0 1
1 0 0 1 3 2 0 0 1 0 0 1
)"},
    .good = {R"(0.5
1 4 2
crate.png
0 0 0 0
1 1 0 0
2 0 1 0
3 1 1 0
0 0 0 0 1 2 0 0 1 0 0 1
1 0 0 1 3 2 1 0 1 1 0 1
)"},
    .check = checkUvOverlap,
};

}  // namespace neurosis::rules
