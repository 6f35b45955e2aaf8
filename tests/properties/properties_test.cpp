// RapidCheck supplies and shrinks the bytes that the generator takes its choices from.
#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "generator/faults.hpp"
#include "generator/models.hpp"
#include "generator/spelling.hpp"
#include "harness/oracles/fix_promises.hpp"
#include "harness/oracles/project.hpp"
#include "harness/oracles/results.hpp"
#include "harness/seeds/scenes.hpp"
#include "harness/seeds/seeds.hpp"
#include "neurosis/writer.hpp"

namespace neurosis {
namespace {

using generator::Choices;

/// Choices that RapidCheck shrinks: first by cutting the supply short, then byte by byte.
class Supply {
 public:
  Supply() = default;
  Supply(const Supply&) = delete;
  Supply& operator=(const Supply&) = delete;

  Choices& choices() { return choices_; }

 private:
  static rc::Gen<std::vector<std::uint8_t>> anyBytes() {
    using Bytes = std::vector<std::uint8_t>;
    // RapidCheck's own containers make a shrink tree for each byte, which takes longer than the properties do.
    const auto fresh = rc::gen::map(rc::gen::noShrink(rc::gen::arbitrary<std::uint64_t>()), [](std::uint64_t seed) {
      Choices endless = Choices::fromSeed(seed);
      Bytes bytes(2048);
      std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(endless.below(256)); });
      return bytes;
    });
    return rc::gen::shrink(rc::gen::resize(rc::kNominalSize, fresh), [](const Bytes& bytes) {
      const auto prefixes =
          rc::seq::map(rc::shrink::towards<std::ptrdiff_t>(std::ssize(bytes), 0),
                       [=](std::ptrdiff_t size) { return Bytes(bytes.begin(), bytes.begin() + size); });
      return rc::seq::concat(prefixes, rc::shrink::eachElement(bytes, rc::shrink::integral<std::uint8_t>));
    });
  }

  std::vector<std::uint8_t> bytes_ = *anyBytes();
  Choices choices_ = Choices::fromBytes(bytes_);
};

/// A failure shows the text, since the choices tell a reader little.
std::string shown(std::string text) {
  RC_LOG() << text << '\n';
  return text;
}

void assertReadsAs(const std::string& text, const Model& model) {
  const Document document = read(text);
  RC_ASSERT(document.errors.empty());
  RC_ASSERT(identical(document.model, model));
}

RC_GTEST_PROP(Reader, ReadsWhatWasWrittenBitForBit, ()) {
  Supply supply;
  const Model model = generator::anyModel(supply.choices());
  assertReadsAs(shown(write(model)), model);
}

RC_GTEST_PROP(Reader, ReadsAnySpellingTheSame, ()) {
  Supply supply;
  const Model model = generator::anyModel(supply.choices());
  assertReadsAs(shown(generator::respell(model, supply.choices())), model);
}

RC_GTEST_PROP(Reader, GivesOneMistakeOneErrorAtItsPlace, ()) {
  Supply supply;
  const generator::FaultyText faulty = generator::faultyText(supply.choices());
  RC_LOG() << faulty.mistake << ":\n" << faulty.text;
  const std::vector<FormatError> errors = read(faulty.text).errors.sorted();
  RC_ASSERT(errors.size() == 1U);
  RC_ASSERT(std::string(nameOf(errors[0].rule)) == std::string(nameOf(faulty.rule)));
  RC_ASSERT(locate(faulty.text, std::array{errors[0].diagnostic.span.begin})[0].line == faulty.line);
}

/// By rule, the records of each finding. The limit of `coordinate-range` is a length, and `shifted-references` is
/// about the order of the points, so those rules are off.
std::map<std::string, std::vector<std::vector<Index>>> verdictsOn(const Model& model) {
  Settings settings = harness::everyRule();
  settings.setLevel(findRule("coordinate-range").value(), Level::Off);
  settings.setLevel(findRule("shifted-references").value(), Level::Off);
  harness::MadeUpTextures textures;
  const std::string text = shown(write(model));
  std::map<std::string, std::vector<std::vector<Index>>> verdicts;
  for (const Finding& finding : lint(text, settings, textures).findings) {
    const Elements& elements = finding.diagnostic.elements;
    verdicts[std::string(allRules()[finding.rule]->name)].push_back(elements.triangles.empty() ? elements.points
                                                                                               : elements.triangles);
  }
  return verdicts;
}

/// Which of two equal records is the copy, and which half of a tied patch is flipped, goes by order. How many does not,
/// but for the rules about pairs: a wall before its two plates gives two findings, and after them one.
std::map<std::string, std::size_t> countsOn(const Model& model) {
  std::map<std::string, std::size_t> counts;
  for (const auto& [rule, findings] : verdictsOn(model)) {
    const bool isAboutPairs = rule == "z-fighting" || rule == "self-intersection" || rule == "uv-overlap";
    counts[rule] = isAboutPairs ? 1 : findings.size();
  }
  return counts;
}

/// Only the first of several duplicates is judged, so the order matters if they look different.
Model withDuplicatesAlike(Model model) {
  const Adjacency adjacency(model.triangles.corners, model.points.size(), 1);
  for (const auto& [copy, original] : adjacency.duplicates()) {
    model.triangles.texture[copy] = model.triangles.texture[original];
    model.triangles.uvs[copy] = model.triangles.uvs[original];
  }
  return model;
}

/// Mostly a tangle, whose faults are of every kind, or else a scene with near misses.
Model anyMesh(Choices& choices) {
  return choices.oneIn(4) ? harness::crowdedScene(choices, 24) : harness::tangledMesh(choices);
}

std::vector<std::int32_t> anyOrder(std::size_t count, Choices& choices) {
  std::vector<std::int32_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t index = 0; index < count; ++index) {
    std::swap(order[index], order[index + choices.below(count - index)]);
  }
  return order;
}

RC_GTEST_PROP(Geometry, DoesNotDependOnTheOrderOfLines, ()) {
  Supply supply;
  const Model model = withDuplicatesAlike(anyMesh(supply.choices()));
  const std::vector<std::int32_t> pointPlaces = anyOrder(model.points.size(), supply.choices());
  Model moved{model.textures, model.points, {}};
  for (std::size_t point = 0; point < model.points.size(); ++point) {
    moved.points[pointPlaces[point]] = model.points[point];
  }
  for (const std::int32_t index : anyOrder(model.triangles.size(), supply.choices())) {
    Triangle triangle = model.triangles[index];
    for (std::int32_t& corner : triangle.corners) {
      corner = pointPlaces[corner];
    }
    moved.triangles.add(triangle);
  }
  RC_ASSERT(countsOn(moved) == countsOn(model));
}

RC_GTEST_PROP(Geometry, DoesNotDependOnRightAngleTurns, ()) {
  Supply supply;
  const Model model = anyMesh(supply.choices());
  Model turned = model;
  for (int turns = supply.choices().between(1, 4); turns > 0; --turns) {
    const std::size_t axis = supply.choices().below(3);
    for (Point& point : turned.points) {
      point[axis] = -std::exchange(point[(axis + 1) % 3], point[axis]);
    }
  }
  RC_ASSERT(verdictsOn(turned) == verdictsOn(model));
}

RC_GTEST_PROP(Geometry, DoesNotDependOnDoubling, ()) {
  Supply supply;
  const Model model = harness::crowdedScene(supply.choices(), 24);
  Model doubled = model;
  for (Point& point : doubled.points) {
    point = {2 * point[0], 2 * point[1], 2 * point[2]};
  }
  RC_ASSERT(verdictsOn(doubled) == verdictsOn(model));
}

RC_GTEST_PROP(Geometry, DoesNotDependOnScale, ()) {
  Supply supply;
  const Model model = harness::tangledMesh(supply.choices());
  // As far as floats reach, down to the subnormal ones.
  const int power = supply.choices().between(-149, 119);
  Model scaled = model;
  for (Point& point : scaled.points) {
    for (float& coordinate : point) {
      coordinate = std::ldexp(coordinate, power);
    }
  }
  RC_ASSERT(verdictsOn(scaled) == verdictsOn(model));
}

RC_GTEST_PROP(Fixing, KeepsItsPromisesOnAMistake, (bool isSafe)) {
  Supply supply;
  const std::string text = shown(generator::faultyText(supply.choices()).text);
  harness::requireFixPromises(text, harness::anySettings(supply.choices()), isSafe ? Safety::Safe : Safety::Unsafe);
}

RC_GTEST_PROP(Fixing, KeepsItsPromisesOnATangledMesh, ()) {
  Supply supply;
  const Model model = harness::tangledMesh(supply.choices());
  Settings settings = harness::everyRule();
  const std::string fixed =
      harness::requireFixPromises(shown(generator::respell(model, supply.choices())), settings, Safety::Unsafe);
  harness::MadeUpTextures textures;
  // Any other fix may be held back, since it would add a finding.
  const std::set<std::string_view> harmless{"unused-texture", "duplicate-triangle", "texture-case"};
  for (const Finding& finding : lint(fixed, settings, textures).findings) {
    RC_LOG() << finding.diagnostic.message << '\n';
    RC_ASSERT(!finding.fix.has_value() || !harmless.contains(allRules()[finding.rule]->name));
  }
}

RC_GTEST_PROP(Fixing, NeverHidesALostLineIfSafe, ()) {
  Supply supply;
  const std::size_t line = supply.choices().below(64);
  const Model model = generator::anyModel(supply.choices());
  harness::requireLossStaysSeen(shown(generator::respell(model, supply.choices())), Settings(), line);
}

}  // namespace
}  // namespace neurosis
