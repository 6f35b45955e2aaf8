#include <map>

#include "edit/edit.hpp"
#include "edit/specks.hpp"
#include "neurosis/sided_sets.hpp"

namespace neurosis::rules {
namespace {

/// A change to the whole model, as it is told.
struct Upheaval {
  /// What tells it from the other kinds.
  std::string_view aspect;
  std::string message;
  std::string_view advice;
  /// Without one, it stands at the counts.
  std::optional<Index> triangle{};
};

/// The two versions, and how they are paired.
struct Versions {
  Context& before;
  Context& after;
  const Matching& matching;
  std::size_t paired =
      after.model.triangles.size() - static_cast<std::size_t>(std::ranges::count(matching.triangles.earlier, unpaired));

  bool areAkin = rules::areAkin(matching);

  bool hasSameShape() const {
    return matching.inPlace == before.model.triangles.size() && matching.inPlace == after.model.triangles.size();
  }
};

/// The longest side of the box around the triangles, without stray points. With `partners`, only of those that have
/// one.
double extentOf(Context& context, const std::vector<Index>* partners) {
  const Model& model = context.model;
  std::vector<std::uint8_t> counts(model.points.size());
  for (std::size_t triangle = 0; triangle < model.triangles.size(); ++triangle) {
    if (partners == nullptr || (*partners)[triangle] != unpaired) {
      const auto [a, b, c] = model.triangles.corners[triangle];
      counts[a] = counts[b] = counts[c] = 1;
    }
  }
  specksOf(context).points(counts.size()).forEach([&](Index point) { counts[point] = 0; });
  Bounds bounds = Bounds::none();
  for (std::size_t point = 0; point < counts.size(); ++point) {
    if (counts[point] != 0) {
      bounds.add(model.points[point]);
    }
  }
  return bounds.longestSide();
}

/// A part that was added or removed does not resize what stayed.
std::optional<Upheaval> findResizing(const Versions& versions) {
  const Pairing& triangles = versions.matching.triangles;
  if (versions.areAkin && versions.matching.motion.isIdentity() && versions.matching.inPlace == versions.paired) {
    return std::nullopt;
  }
  const double before = extentOf(versions.before, versions.areAkin ? &triangles.later : nullptr);
  const double after = extentOf(versions.after, versions.areAkin ? &triangles.earlier : nullptr);
  constexpr double tenLessRounding = 9.99;
  if (before == 0 || std::max(before, after) < tenLessRounding * std::min(before, after)) {
    return std::nullopt;
  }
  constexpr std::string_view advice = "look at the unit or the scale that it was exported with";
  if (after == 0) {
    return Upheaval{"size", "the model has shrunk to a point", advice};
  }
  return Upheaval{"size",
                  fmt::format("the model is {} times {} than before: {} across, where it was {}",
                              aboutAsMuchAs(std::max(before, after) / std::min(before, after)),
                              after > before ? "larger" : "smaller", aboutAsMuchAs(after), aboutAsMuchAs(before)),
                  advice};
}

/// From 1 if all triangles face away from the middle of the surface, to -1 if all face it. 0 if the model is flat.
double outwardnessOf(const Model& model) {
  const auto forEachFace = [&](const auto& visit) {
    for (const auto& [a, b, c] : model.triangles.corners) {
      visit((1.0 / 3) * (vectorOf(model.points[a]) + vectorOf(model.points[b]) + vectorOf(model.points[c])),
            cross(between(model.points[a], model.points[b]), between(model.points[a], model.points[c])));
    }
  };
  Vector moment{};
  double area = 0;
  forEachFace([&](const Vector& centre, const Vector& normal) {
    moment = moment + lengthOf(normal) * centre;
    area += lengthOf(normal);
  });
  double volume = 0;
  double most = 0;
  forEachFace([&](const Vector& centre, const Vector& normal) {
    const Vector arm = centre - (area > 0 ? 1 / area : 0) * moment;
    volume += dot(arm, normal);
    most += lengthOf(arm) * lengthOf(normal);
  });
  return most > 0 ? volume / most : 0;
}

/// Edges go by place. Those by number are at hand, and what is closed by them is closed by place too.
bool isClosed(Context& context) {
  MeshAnalysis& mesh = context.mesh();
  return mesh.adjacency().openSides().empty() || mesh.adjacencyByPlace().openSides().empty();
}

std::optional<Upheaval> findInversion(const Versions& versions) {
  const Matching& matching = versions.matching;
  if (matching.isSculpted || (versions.areAkin && 2 * matching.unchanged > versions.paired)) {
    return std::nullopt;
  }
  std::size_t flipped = 0;
  for (Index triangle = 0; triangle < matching.overlays.size(); ++triangle) {
    flipped += matching.triangles.earlier[triangle] != unpaired && matching.isFlipped(triangle) ? 1 : 0;
  }
  const bool isMostlyFlipped = versions.areAkin && 2 * flipped > versions.paired;
  const double before = outwardnessOf(versions.before.model);
  const double after = outwardnessOf(versions.after.model);
  constexpr double clearly = 1e-4;
  if (before * after >= 0 || std::min(std::abs(before), std::abs(after)) < clearly) {
    return std::nullopt;
  }
  // Turning faces outward mends a model, unless it is open and that was the side effect of mirroring it.
  const bool isInverted = before > 0 ? isMostlyFlipped || (isClosed(versions.before) && isClosed(versions.after))
                                     : isMostlyFlipped && matching.motion.mirrors() && !isClosed(versions.before);
  if (!isInverted) {
    return std::nullopt;
  }
  return Upheaval{"winding",
                  matching.motion.mirrors()
                      ? "the model is inside out: it was mirrored, and its triangles kept their winding"
                      : "the model is inside out: its triangles face the other way than before",
                  "swap the second and third points of each triangle, with their texture coordinates"};
}

/// The open edges of the rims that run along an old triangle and enclose an area. The rim of a part that was added has
/// no old triangle, and the crack at a T-junction has no area.
std::vector<OpenSide> gapsInOldSurface(const Versions& versions) {
  const Model& model = versions.after.model;
  const Column<Index>& places = versions.after.mesh().places();
  std::vector<OpenSide> open = versions.after.mesh().adjacencyByPlace().openSides();
  SidedSets sets(open.empty() ? 0 : places.size());
  for (const OpenSide& side : open) {
    sets.join(side.points[0], side.points[1]);
  }
  struct Rim {
    Vector area{};
    double length = 0;
    bool isOnOldSurface = false;
  };
  std::map<Index, Rim> rims;
  for (const OpenSide& side : open) {
    const Index root = sets.find(side.points[0]).root;
    const Corners& corners = model.triangles.corners[side.triangle];
    const auto start =
        std::ranges::find(corners, side.points[0], [&](std::int32_t point) { return places[point]; }) - corners.begin();
    const bool isForward = places[corners[(start + 1) % 3]] == side.points[1];
    const Vector from = between(model.points[root], model.points[side.points[isForward ? 0 : 1]]);
    const Vector to = between(model.points[root], model.points[side.points[isForward ? 1 : 0]]);
    Rim& rim = rims[root];
    rim.area = rim.area + cross(from, to);
    rim.length += lengthOf(to - from);
    rim.isOnOldSurface = rim.isOnOldSurface || versions.matching.triangles.earlier[side.triangle] != unpaired;
  }
  std::erase_if(open, [&](const OpenSide& side) {
    const Rim& rim = rims[sets.find(side.points[0]).root];
    return !rim.isOnOldSurface || lengthOf(rim.area) <= 0.1 * rim.length * versions.matching.tolerance;
  });
  return open;
}

std::optional<Upheaval> findOpening(const Versions& versions) {
  if (versions.hasSameShape() || isClosed(versions.after)) {
    return std::nullopt;
  }
  const std::vector<OpenSide> gaps = gapsInOldSurface(versions);
  if (gaps.empty() || !isClosed(versions.before)) {
    return std::nullopt;
  }
  const OpenSide& first = *std::ranges::min_element(gaps, {}, &OpenSide::triangle);
  return Upheaval{
      "closed",
      fmt::format("the model is no longer closed: it has {}, the first between points {} and {} of triangle {}",
                  counted(std::ssize(gaps), "open edge"), first.points[0], first.points[1], first.triangle),
      "look for a triangle that was removed, or a point that was moved without the others in its place",
      first.triangle};
}

std::size_t countTextured(const Model& model) {
  return model.triangles.size() - static_cast<std::size_t>(std::ranges::count(model.triangles.texture, noTexture));
}

std::optional<Upheaval> findLostTextures(const Versions& versions) {
  const std::size_t before = countTextured(versions.before.model);
  if (before == 0 || countTextured(versions.after.model) > 0) {
    return std::nullopt;
  }
  return Upheaval{"textures",
                  fmt::format("the model has lost its textures: {} had one, and now none has",
                              counted(static_cast<std::int64_t>(before), "triangle")),
                  "export it with its materials, or put the texture lines and numbers back"};
}

/// The texture coordinate that every corner of the textured triangles has, or else of all triangles.
std::optional<std::array<float, 2>> onlyUvOf(const Model& model) {
  const bool isTextured = countTextured(model) > 0;
  std::optional<std::array<float, 2>> only;
  for (std::size_t triangle = 0; triangle < model.triangles.size(); ++triangle) {
    const Uvs& uvs = model.triangles.uvs[triangle];
    for (std::size_t at = 0; at < uvs.size() && (!isTextured || model.triangles.texture[triangle] != noTexture);
         at += 2) {
      if (only.value_or(std::array{uvs[at], uvs[at + 1]}) != std::array{uvs[at], uvs[at + 1]}) {
        return std::nullopt;
      }
      only = {uvs[at], uvs[at + 1]};
    }
  }
  return only;
}

/// A model that took one colour from a palette, and now takes another, has lost nothing.
std::optional<Upheaval> findLostUvs(const Versions& versions) {
  const std::optional<std::array<float, 2>> after = onlyUvOf(versions.after.model);
  if (!after || countTextured(versions.before.model) == 0) {
    return std::nullopt;
  }
  const std::optional<std::array<float, 2>> before = onlyUvOf(versions.before.model);
  if (before && (before == after || after != std::array{0.0F, 0.0F})) {
    return std::nullopt;
  }
  return Upheaval{
      "uvs", fmt::format("the model has lost its texture coordinates: all are now ({}, {})", (*after)[0], (*after)[1]),
      "export it with its UVs"};
}

/// By aspect.
std::vector<Upheaval> upheavalsSince(Parent& parent, Context& context) {
  std::vector<Upheaval> upheavals;
  if (context.model.triangles.empty() || parent.earlier().model.triangles.empty()) {
    return upheavals;
  }
  const Versions versions{parent.earlier(), context, parent.matching()};
  for (const auto find : {findOpening, findResizing, findLostTextures, findLostUvs, findInversion}) {
    if (std::optional<Upheaval> upheaval = find(versions)) {
      upheavals.push_back(std::move(*upheaval));
    }
  }
  std::ranges::sort(upheavals, {}, &Upheaval::aspect);
  return upheavals;
}

void checkDrasticChange(Context& context, Findings& findings) {
  const auto find = [&](Parent& parent) { return upheavalsSince(parent, context); };
  std::vector<Upheaval> upheavals = newAgainstEveryParent(context, find, &Upheaval::aspect);
  std::ranges::stable_sort(upheavals, {}, &Upheaval::triangle);
  for (const Upheaval& upheaval : upheavals) {
    findings.report(Subject::file(upheaval.aspect), [&] {
      const Offset counts = context.document.countSpan(Section::Textures).begin;
      Diagnostic finding = upheaval.triangle
                               ? context.about(Section::Triangles, *upheaval.triangle)
                               : Diagnostic{.span = {counts, context.document.countSpan(Section::Triangles).end}};
      finding.message = upheaval.message;
      finding.help = fmt::format(R"({}; if the change is meant, set "drastic-change" to "off")", upheaval.advice);
      return finding;
    });
  }
}

}  // namespace

extern constexpr Rule drasticChange{
    .name = "drastic-change",
    .scope = Rule::Scope::WholeMesh,
    .level = Level::Warning,
    .history = Rule::History::Needed,
    .summary = "An edit changed the whole model in a way that is seldom meant",
    .explanation =
        "The model is ten times larger or smaller, is inside out, is no longer closed, or has lost its textures or "
        "its texture coordinates. Each is reported once. An export with other settings does these things. Adding a "
        "part does none of them, whatever its size and whether or not it is closed.",
    .bad = {.model = R"(0.5
0 3 1
0 0 0 0
1 100 0 0
2 0 100 0
0 -1 0 0 1 2 0 0 1 0 0 1
)",
            .earlier = examples::triangle},
    .good = {.model = R"(0.5
0 3 1
0 0 0 0
1 2 0 0
2 0 2 0
0 -1 0 0 1 2 0 0 1 0 0 1
)",
             .earlier = examples::triangle},
    .check = checkDrasticChange,
};

}  // namespace neurosis::rules
