#include "harness/oracles/edit_promises.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "harness/oracles/project.hpp"
#include "harness/oracles/promise.hpp"
#include "harness/oracles/results.hpp"
#include "neurosis/difference.hpp"
#include "neurosis/matching.hpp"
#include "neurosis/writer.hpp"

namespace neurosis::harness {
namespace {

using generator::Choices;

/// Moves the records to any order, and returns the new position of each.
template <typename Records>
std::vector<std::int32_t> shuffleRecords(Records& records, Choices& choices) {
  std::vector<std::int32_t> positions(records.size());
  std::iota(positions.begin(), positions.end(), 0);
  for (std::size_t at = 0; at < positions.size(); ++at) {
    std::swap(positions[at], positions[at + choices.below(positions.size() - at)]);
  }
  const Records original = records;
  for (std::size_t at = 0; at < positions.size(); ++at) {
    records[positions[at]] = original[at];
  }
  return positions;
}

using TriangleLook = std::pair<std::optional<std::string>, std::array<std::array<float, 5>, 3>>;

std::multiset<TriangleLook> looksIn(const Model& model) {
  std::multiset<TriangleLook> drawn;
  for (std::size_t index = 0; index < model.triangles.size(); ++index) {
    const Triangle triangle = model.triangles[index];
    TriangleLook::second_type corners;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const auto [x, y, z] = model.points[triangle.corners[corner]];
      corners[corner] = {x, y, z, triangle.uvs[2 * corner], triangle.uvs[2 * corner + 1]};
    }
    drawn.emplace(triangle.texture == noTexture ? std::nullopt : std::optional(model.textures[triangle.texture]),
                  std::min({corners, {corners[1], corners[2], corners[0]}, {corners[2], corners[0], corners[1]}}));
  }
  return drawn;
}

/// Then no two values are a mere rounding apart.
bool hasOnlySixteenths(const Model& model) {
  const auto areSixteenths = [](const auto& values) {
    return std::ranges::all_of(values,
                               [](float value) { return std::abs(value) < 1e4 && std::fmod(value, 0.0625) == 0; });
  };
  return std::ranges::all_of(model.points, areSixteenths) && std::ranges::all_of(model.triangles.uvs, areSixteenths);
}

/// Such a triangle has no face, so its winding draws nothing.
bool repeatsAnyPlace(const Model& model) {
  return std::ranges::any_of(model.triangles.corners, [&](const Corners& corners) {
    return std::set{model.points[corners[0]], model.points[corners[1]], model.points[corners[2]]}.size() < 3;
  });
}

Point anyPlaceOnGrid(Choices& choices) {
  Point place;
  std::ranges::generate(place, [&] { return static_cast<float>(choices.between(-8, 8)) / 2; });
  return place;
}

void moveWhole(Model& model, Choices& choices) {
  const Point step = anyPlaceOnGrid(choices);
  const float scale = choices.pick(std::array{1.0F, -1.0F, 2.0F, 16.0F});
  const auto turns = static_cast<std::ptrdiff_t>(choices.below(3));
  for (Point& point : model.points) {
    std::ranges::rotate(point, point.begin() + turns);
    for (std::size_t axis = 0; axis < point.size(); ++axis) {
      point[axis] = std::clamp(scale * point[axis] + step[axis], -3e38F, 3e38F);
    }
  }
}

void editOnce(Model& model, Choices& choices) {
  const std::size_t point = choices.position(model.points.size());
  const std::size_t triangle = choices.position(model.triangles.size());
  Corners& corners = model.triangles.corners[triangle];
  switch (choices.below(10)) {
    case 0:
      model.points[point] = anyPlaceOnGrid(choices);
      break;
    case 1:
      model.points.insert(model.points.begin() + static_cast<std::ptrdiff_t>(point), anyPlaceOnGrid(choices));
      break;
    case 2:
      std::swap(model.points[point], model.points[choices.position(model.points.size())]);
      break;
    case 3:
      corners[choices.below(3)] = static_cast<std::int32_t>(point);
      break;
    case 4:
      std::swap(corners[1], corners[2]);
      break;
    case 5:
      model.triangles.set(triangle, model.triangles[model.triangles.size() - 1]);
      model.triangles.resize(model.triangles.size() - 1);
      break;
    case 6:
      model.textures.insert(model.textures.begin(), "inserted.png");
      break;
    case 7:
      model.triangles.uvs[triangle][choices.below(6)] = 0.25F;
      break;
    case 8:
      moveWhole(model, choices);
      break;
    default:
      model = reordered(model, choices);
  }
}

/// An earlier version in a made-up project, with the default settings.
struct MadeUpHistory {
  explicit MadeUpHistory(const Model& model) : text(write(model)) {}

  std::string text;
  Document document = read(text);
  Settings settings{};
  MadeUpTextures textures{};
  std::array<EarlierVersion, 1> versions{{{document, settings, textures}}};
};

void requireSoundPairs(const Matching& matching, const Model& before, const Model& after) {
  for (Index triangle = 0; triangle < after.triangles.size(); ++triangle) {
    const Index was = matching.triangles.earlier[triangle];
    require(was == unpaired || matching.triangles.later.at(was) == triangle, "triangles are paired one to one");
  }
  require(std::ranges::count(matching.triangles.later, unpaired) -
                  std::ranges::count(matching.triangles.earlier, unpaired) ==
              static_cast<std::ptrdiff_t>(before.triangles.size() - after.triangles.size()),
          "both versions have as many paired triangles");
  for (const Index point : matching.points.later) {
    require(point == unpaired || point < after.points.size(), "a point's partner exists");
  }
}

}  // namespace

Model reordered(const Model& model, Choices& choices) {
  Model result = model;
  const std::vector<std::int32_t> textures = shuffleRecords(result.textures, choices);
  const std::vector<std::int32_t> points = shuffleRecords(result.points, choices);
  const std::vector<std::int32_t> triangles = shuffleRecords(result.triangles.mesh, choices);
  for (std::size_t index = 0; index < triangles.size(); ++index) {
    Triangle triangle = model.triangles[index];
    triangle.texture = triangle.texture == noTexture ? noTexture : textures[triangle.texture];
    std::ranges::transform(triangle.corners, triangle.corners.begin(),
                           [&](std::int32_t point) { return points[point]; });
    const auto turns = static_cast<std::ptrdiff_t>(choices.below(3));
    std::ranges::rotate(triangle.corners, triangle.corners.begin() + turns);
    std::ranges::rotate(triangle.uvs, triangle.uvs.begin() + 2 * turns);
    result.triangles.set(triangles[index], triangle);
  }
  return result;
}

Model edited(Model model, Choices& choices) {
  for (int edits = choices.between(1, 4); edits > 0 && !model.triangles.empty(); --edits) {
    editOnce(model, choices);
  }
  return model;
}

void requireSoundJudgement(const Model& before, const Model& after) {
  requireSoundPairs(match(before, after), before, after);
  const Difference difference = differenceOf(before, after);
  for (const std::string& line : describe(difference)) {
    requirePrintable(line);
  }
  if (looksIn(before) == looksIn(after)) {
    require(difference.drawsTheSame(), "what draws the same is no change");
  } else if (hasOnlySixteenths(before) && hasOnlySixteenths(after) && !repeatsAnyPlace(after)) {
    require(!difference.drawsTheSame(), "what draws something else is a change");
  }

  MadeUpHistory history(before);
  // Without its last point, the later version may refer to one that it lacks.
  Model shortened = after;
  shortened.points.resize(after.points.size() - (after.points.empty() ? 0 : 1));
  for (const std::string& text : {write(after), write(shortened)}) {
    const LintOptions options{.gather = Safety::Unsafe, .earlier = history.versions, .keepsOld = true};
    const FixResult fixed = fix(text, history.settings, history.textures, options);
    require(!fixed.text || fixed.remaining.document.errors.count() <= read(text).errors.count(),
            "a fix adds no format error");
    const LintResult result = lint(text, history.settings, history.textures, options);
    for (const Finding& finding : result.findings) {
      requireSound(finding.diagnostic, result.document);
    }
  }
}

void requireOrderIsNoChange(const Model& model, Choices& choices) {
  const Model other = reordered(model, choices);
  require(differenceOf(model, other).drawsTheSame(), "another order draws the same");
  MadeUpHistory history(model);
  // Only the first of several duplicates is judged, so the order matters if their textures differ.
  const Adjacency adjacency(model.triangles.corners, model.points.size(), 1);
  if (std::ranges::any_of(adjacency.duplicates(), [&](const Repeat& repeat) {
        return model.triangles.texture[repeat.copy] != model.triangles.texture[repeat.original];
      })) {
    history.settings.setLevel(findRule("z-fighting").value(), Level::Off);
  }
  const std::string text = write(other);
  for (const Finding& finding :
       lint(text, history.settings, history.textures, {.earlier = history.versions}).findings) {
    require(finding.isTransient, "another order makes no finding new", finding.diagnostic.message);
  }
}

bool requireFixedShiftDrawsTheSame(const Model& model, Choices& choices) {
  Model shifted = model;
  for (int inserted = choices.between(1, 3); inserted > 0; --inserted) {
    const auto at = static_cast<std::ptrdiff_t>(choices.position(shifted.points.size()));
    Point place = anyPlaceOnGrid(choices);
    place[0] += 0.25F;
    shifted.points.insert(shifted.points.begin() + at, place);
  }
  if (choices.oneIn(3)) {
    shifted.textures.insert(shifted.textures.begin(), "inserted.png");
  }
  MadeUpHistory history(model);
  const std::size_t rule = findRule("shifted-references").value();
  for (std::size_t other = 0; other < allRules().size(); ++other) {
    history.settings.setLevel(other, other == rule ? Level::Error : Level::Off);
  }
  const std::string text = write(shifted);
  const FixResult fixed =
      fix(text, history.settings, history.textures, {.gather = Safety::Safe, .earlier = history.versions});
  const bool drawsTheSame = looksIn(fixed.remaining.document.model) == looksIn(model);
  require(drawsTheSame || fixed.fixed[rule] == 0, "a fixed shift draws what the earlier version drew");
  return drawsTheSame;
}

}  // namespace neurosis::harness
