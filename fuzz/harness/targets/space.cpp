// The spatial index and the mesh rules, on models far larger than the input: its bytes are a recipe for a scene.
#include <algorithm>
#include <tuple>

#include "harness/oracles/naive_space.hpp"
#include "harness/oracles/promise.hpp"
#include "harness/oracles/results.hpp"
#include "harness/seeds/scenes.hpp"
#include "neurosis/spatial_index.hpp"
#include "neurosis/writer.hpp"

namespace neurosis::harness {
namespace {

/// The pairs that a search must return, from a test of each shape with every other.
Pairs pairsOfAll(const ShapeSet& set, const PairTest& test) {
  std::vector<Shape> shapes;
  shapes.reserve(set.corners.size());
  for (Index shape = 0; shape < set.corners.size(); ++shape) {
    shapes.push_back(set[shape]);
  }
  Pairs pairs;
  std::vector<bool> isPaired(shapes.size());
  for (Index later = 0; later < shapes.size(); ++later) {
    std::optional<Index> last;
    for (Index earlier = 0; earlier < later; ++earlier) {
      if ((set.groups.empty() || set.groups[later] != set.groups[earlier]) && test(shapes[later], shapes[earlier])) {
        last = earlier;
        if (!isPaired[earlier]) {
          pairs.leading.push_back({later, earlier});
        }
        isPaired[earlier] = isPaired[later] = true;
      }
    }
    if (last) {
      pairs.found.push_back({later, *last});
    }
  }
  return pairs;
}

/// A test for each kind of contact. It turns the triangles into the shapes that it needs.
PairTest testFor(Contact contact, double tolerance, Column<Corners>& shapes) {
  if (contact == Contact::Crossing || contact == Contact::Overlap) {
    const auto meet = contact == Contact::Crossing ? passesThrough : overlapsInPlane;
    return [=](const Shape& a, const Shape& b) { return meet(a, b, tolerance); };
  }
  for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
    const bool isPoint = contact == Contact::NearPoint && shape % 2 == 0;
    shapes[shape][1] = shapes[shape][2] = shapes[shape][isPoint ? 0 : 1];
  }
  return [=](const Shape& a, const Shape& b) {
    const auto hasLength = [](const Shape& shape) { return lengthOf(shape.corners[1] - shape.corners[0]) > 0; };
    if (contact != Contact::NearPoint) {
      return hasLength(a) && hasLength(b) && gapBetween(a, b) <= tolerance;
    }
    if (hasLength(a) == hasLength(b)) {
      return false;
    }
    const auto& [segment, point] = hasLength(a) ? std::tie(a, b) : std::tie(b, a);
    const auto isAt = [&place = point.corners[0]](const Vector& end) { return lengthOf(end - place) == 0; };
    const Bearing at = bearingOf(point.corners[0], segment);
    return at.along >= 0 && at.along <= at.length && at.aside <= tolerance &&
           std::ranges::none_of(segment.corners, isAt);
  };
}

/// The naive side takes quadratic time, so most scenes are small.
Model sceneOfUpTo(std::size_t most, Choices& choices) {
  return crowdedScene(choices, choices.oneIn(16) ? most : most / choices.pick(std::array{20, 10, 6}));
}

/// Small limits let a few dozen shapes reach the grid, the cuts, the threads and the end of the search.
void requireAllPairs(Choices& choices) {
  SearchLimits limits{.cellWidth = choices.pick(std::array{12.0, 2.0, 0.5}),
                      .leafSize = choices.pick(std::array<std::size_t, 4>{4, 16, 100, 512}),
                      .taskSize = 16};
  if (choices.oneIn(8)) {
    limits.testsPerShape = choices.pick(std::array<std::size_t, 2>{30, 2});
    limits.leastTests = 0;
  }
  using enum Contact;
  const Contact contact = choices.pick(std::array{Crossing, Overlap, NearPoint, Near, Boxes});
  const double coarseness = choices.pick(std::array{1.0, 4.0, 1000.0, 20000.0});
  const bool hasGroups = choices.oneIn(2);
  Model model = sceneOfUpTo(500, choices);
  const double tolerance = coarseness * static_cast<double>(naiveTolerance(model));
  const PairTest test = testFor(contact, tolerance, model.triangles.corners);
  const ShapeSet shapes{model.points, model.triangles.corners, contact, tolerance,
                        hasGroups ? model.triangles.texture : std::span<const std::int32_t>()};

  const Pairs pairs = SpatialIndex(shapes, 1, limits).findPairs(test);
  require(pairs == SpatialIndex(shapes, 3, limits).findPairs(test), "threads change nothing in a search");
  require(!pairs.stoppedAt || limits.leastTests == 0, "a small search is never stopped");
  require(pairs.stoppedAt || pairs == pairsOfAll(shapes, test), "a search finds every pair, or says that it stopped");
}

/// Every name is an image of one size.
class ImagesAlike : public Textures {
 public:
  explicit ImagesAlike(Choices& choices) {
    constexpr auto sides = std::to_array<std::uint32_t>({64, 16, 100, 1024});
    file_.image = {ImageType::Png, choices.pick(sides), choices.pick(sides)};
  }

  TextureFile find(std::string_view /*name*/) override { return file_; }
  std::string suggest(std::string_view /*name*/) override { return {}; }

 private:
  TextureFile file_{TextureFile::Status::Found};
};

/// Copies of a scene that is small enough for the naive rules make a model that needs buckets, cells and threads.
void requireCountsInCopies(Choices& choices) {
  Settings settings;
  settings.setOption(findRule("z-fighting").value(), "sameTexture", choices.oneIn(2) ? 1 : 0);
  if (choices.oneIn(2)) {
    settings.setOption(findRule("uv-overlap").value(), "gutter", choices.pick(std::array{1, 2, 4, 16}));
  }
  ImagesAlike textures(choices);
  const bool isHuge = choices.oneIn(128);
  const Model scene = isHuge ? crowdedScene(choices, 100) : sceneOfUpTo(200, choices);
  const auto forTwoBlocks = static_cast<int>(std::min<std::size_t>(blockSize / scene.triangles.size() + 1, 512));
  const int copies = isHuge ? forTwoBlocks : choices.pick(std::array{1, 1, 1, 1, 1, 2, 8, 40});
  const Model model = repeatedScene(scene, copies);
  std::map<std::string_view, CountRange> counts = countNaively(scene);
  counts.merge(countInSpaceNaively(scene, naiveTolerance(model), settings, textures));
  if (copies > 1) {
    // Among copies the tolerance is wider than the one by which the naive rule knows a cavity.
    counts.at("inside-out").least = 0;
  }
  if (isHuge) {
    // All the rules would take most of a minute under the sanitizers.
    counts = {*std::next(counts.begin(), choices.between(0, static_cast<int>(counts.size()) - 1))};
  }
  for (std::size_t rule = 0; rule < allRules().size(); ++rule) {
    settings.setLevel(rule, counts.contains(allRules()[rule]->name) ? Level::Warning : Level::Off);
  }
  const std::string text = write(model);
  const LintResult result = lint(text, settings, textures, {.limitPerRule = 3, .jobs = 2});
  for (const Finding& finding : result.findings) {
    requireSound(finding.diagnostic, result.document);
  }
  for (const auto& [name, range] : counts) {
    const std::size_t count = tallyOf(result, findRule(name).value()).total();
    require(count >= copies * range.least && count <= copies * range.most, "each copy has the scene's findings", name);
  }
}

void fuzzSpace(std::string_view input) {
  Choices choices = Choices::fromBytes({reinterpret_cast<const std::uint8_t*>(input.data()), input.size()});
  if (choices.oneIn(3)) {
    requireCountsInCopies(choices);
  } else {
    requireAllPairs(choices);
  }
}

std::string anyRecipe(std::string_view /*input*/, Choices& choices) {
  std::string recipe(200, '\0');
  std::ranges::generate(recipe, [&] { return static_cast<char>(choices.below(256)); });
  return recipe;
}

}  // namespace

constexpr Target spaceTarget{"space", fuzzSpace, anyRecipe};

}  // namespace neurosis::harness
