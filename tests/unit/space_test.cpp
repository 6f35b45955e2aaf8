#include <numbers>
#include <random>

#include "neurosis/spatial_index.hpp"
#include "neurosis/writer.hpp"
#include "support.hpp"

namespace neurosis::unit {
namespace {

struct Sketch {
  Model model{{"crate.png", "banner.png"}, {}, {}};

  /// With points of its own.
  Sketch& face(const Point& a, const Point& b, const Point& c, std::int32_t texture = 0,
               const Uvs& uvs = {0, 0, 1, 0, 0, 1}) {
    const auto first = static_cast<std::int32_t>(model.points.size());
    model.points.insert(model.points.end(), {a, b, c});
    model.triangles.add({texture, 0, {first, first + 1, first + 2}, uvs});
    return *this;
  }

  /// The tolerance is then 0.001.
  Sketch& wall() { return face({0, 0, 0}, {100, 0, 0}, {0, 100, 0}); }
  Sketch& plate(float x, float z = 0) { return face({x, 1, z}, {x + 2, 1, z}, {x, 3, z}, 1); }

  /// It faces inward if the side is below 0.
  Sketch& cube(float side, float x = 0) {
    const auto first = static_cast<std::int32_t>(model.points.size());
    for (unsigned corner = 0; corner < 8; ++corner) {
      const auto at = [&](unsigned bit) { return (corner & bit) != 0 ? side / 2 : -side / 2; };
      model.points.push_back({x + at(1), at(2), at(4)});
    }
    constexpr std::array<std::array<std::int32_t, 4>, 6> quads{
        {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}}};
    for (const auto& [a, b, c, d] : quads) {
      model.triangles.add({.corners = {first + a, first + b, first + c}});
      model.triangles.add({.corners = {first + a, first + c, first + d}});
    }
    return *this;
  }
};

Settings onlyRule(std::string_view rule, std::string_view option = "", double value = 0) {
  Settings settings;
  for (std::size_t index = 0; index < allRules().size(); ++index) {
    if (allRules()[index]->scope != Rule::Scope::Format) {
      settings.setLevel(index, allRules()[index]->name == rule ? Level::Warning : Level::Off);
    }
  }
  if (!option.empty()) {
    settings.setOption(findRule(rule).value(), option, value);
  }
  return settings;
}

std::vector<Finding> findingsOn(const Sketch& sketch, const Settings& settings, const LintOptions& options = {}) {
  ExampleFolder folder;
  const std::string text = write(sketch.model);
  return lint(text, settings, folder, options).findings;
}

using TriangleLists = std::vector<std::vector<Index>>;

TriangleLists markedOn(const Sketch& sketch, const Settings& settings, const LintOptions& options = {}) {
  TriangleLists marked;
  for (const Finding& finding : findingsOn(sketch, settings, options)) {
    marked.push_back(finding.diagnostic.elements.triangles);
  }
  return marked;
}

TEST(ZFighting, MarksBothTrianglesAndGoesByTheTolerance) {
  const std::vector<Finding> found = findingsOn(Sketch().wall().plate(1, 0.0009F), onlyRule("z-fighting"));
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].diagnostic.message,
            "triangle 1 overlaps triangle 0 in the same plane, so 'banner.png' and 'crate.png' can flicker");
  EXPECT_EQ(found[0].diagnostic.elements.triangles, (std::vector<Index>{1, 0}));
  EXPECT_EQ(found[0].diagnostic.related.size(), 1U);
  EXPECT_EQ(markedOn(Sketch().wall().plate(1, 0.0011F), onlyRule("z-fighting")), TriangleLists{});
  EXPECT_EQ(markedOn(Sketch().wall().plate(-1.9995F), onlyRule("z-fighting")), TriangleLists{});
}

TEST(ZFighting, WithinOneTextureNeedsOtherCoordinates) {
  const auto patched = [](const Uvs& uvs) { return Sketch().wall().face({0, 0, 0}, {50, 0, 0}, {0, 50, 0}, 0, uvs); };
  const Settings sameTexture = onlyRule("z-fighting", "sameTexture", 1);
  EXPECT_EQ(markedOn(patched({0, 0, 0.5F, 0, 0, 0.5F}), sameTexture), TriangleLists{});
  EXPECT_EQ(markedOn(patched({0, 0, 0.502F, 0, 0, 0.5F}), sameTexture), (TriangleLists{{1, 0}}));
  EXPECT_EQ(markedOn(patched({0, 0, 1, 0, 0, 1}), onlyRule("z-fighting")), TriangleLists{});
}

TEST(ZFighting, AnotherOrderMakesNoFindingNewButAnotherPlateDoes) {
  const Settings settings = onlyRule("z-fighting");
  const std::string before = write(Sketch().plate(1).plate(5).wall().model);
  const Document document = read(before);
  ExampleFolder folder;
  const std::vector<EarlierVersion> earlier{{document, settings, folder}};
  const auto newOn = [&](const Sketch& sketch) {
    return markedOn(sketch, settings, {.earlier = earlier, .keepsOld = false});
  };
  EXPECT_EQ(newOn(Sketch().wall().plate(1).plate(5)), TriangleLists{});
  EXPECT_EQ(newOn(Sketch().wall().plate(1).plate(5).plate(9)), (TriangleLists{{3, 0}}));
  EXPECT_EQ(newOn(Sketch().plate(1).plate(5).plate(9).wall()), (TriangleLists{{3, 2}}));
}

TEST(ZFighting, TwoSpellingsOfOneFileAreOneTexture) {
  Sketch sketch = Sketch().wall().plate(1);
  sketch.model.textures = {"art/gone.png", R"(.\art\gone.png)"};
  EXPECT_EQ(markedOn(sketch, onlyRule("z-fighting")), TriangleLists{});
  const std::vector<Finding> found = findingsOn(sketch, onlyRule("z-fighting", "sameTexture", 1));
  ASSERT_EQ(found.size(), 1U);
  EXPECT_NE(found[0].diagnostic.message.find("two parts of"), std::string::npos);
}

/// Each of these needles lies in the other's plane, but they overlap enough only as seen along one normal.
TEST(ZFighting, DoesNotDependOnWhichTriangleComesFirst) {
  const Shape tilted = Shape::of({-1, 2.9140625F, 0}, {-1.00390625F, 2.9296875F, -0.00390625F}, {2, 1, -3});
  const Shape upright = Shape::of({-1, 2.90625F, 0}, {-1, 2.921875F, 0}, {2, 1, -3});
  EXPECT_TRUE(overlapsInPlane(tilted, upright, 0.00675));
  EXPECT_TRUE(overlapsInPlane(upright, tilted, 0.00675));
}

/// A random frame: two axes of length 1 at right angles, and their cross product.
std::array<Vector, 3> anyFrame(std::mt19937& random) {
  const auto any = [&] { return static_cast<double>(random() % 2001) / 1000 - 1; };
  const Vector x = normalized({any(), any(), any()});
  const Vector y = normalized(cross(x, {any(), any(), any()}));
  return {x, y, cross(x, y)};
}

/// Turns the points from `first` on, and then moves them.
void turnAndMove(Sketch& sketch, std::size_t first, const std::array<Vector, 3>& frame, const Vector& shift) {
  for (Point& point : std::span(sketch.model.points).subspan(first)) {
    const Vector place = shift + point[0] * frame[0] + point[1] * frame[1] + point[2] * frame[2];
    point = {static_cast<float>(place.x), static_cast<float>(place.y), static_cast<float>(place.z)};
  }
}

TEST(Tolerance, AllowsForRoundingFarFromTheOrigin) {
  std::mt19937 random(1);
  for (int round = 0; round < 30; ++round) {
    Sketch sketch = Sketch().wall().plate(9).face({30, 9, 0}, {50, 9, 0}, {40, 9, 30});
    const double distance = std::array{6e4, -3e5, 1e6}[round % 3];
    turnAndMove(sketch, 0, anyFrame(random), {distance, distance, distance});
    EXPECT_EQ(markedOn(sketch, onlyRule("z-fighting")), (TriangleLists{{1, 0}})) << round;
    EXPECT_EQ(markedOn(sketch, onlyRule("self-intersection")), TriangleLists{}) << round;
  }
}

TEST(TJunction, GetsThroughABushOfLeaves) {
  std::mt19937 random(2);
  Sketch bush;
  for (int leaf = 0; leaf < 2000; ++leaf) {
    const std::size_t first = bush.model.points.size();
    bush.face({-1, -1, 0}, {1, -1, 0}, {1, 1, 0}).face({-1, -1, 0}, {1, 1, 0}, {-1, 1, 0});
    const std::array<Vector, 3> frame = anyFrame(random);
    turnAndMove(bush, first, frame, static_cast<double>(leaf) / 4000 * anyFrame(random)[0]);
  }
  EXPECT_EQ(markedOn(bush, onlyRule("t-junction")), TriangleLists{});
}

TEST(SelfIntersection, TouchingIsNotPassingThrough) {
  const auto post = [](float depth) { return Sketch().wall().face({1, 1, 3}, {3, 1, 3}, {2, 1, -depth}); };
  EXPECT_EQ(markedOn(post(0.0009F), onlyRule("self-intersection")), TriangleLists{});
  EXPECT_EQ(markedOn(post(0.003F), onlyRule("self-intersection")), (TriangleLists{{1, 0}}));
}

TEST(TJunction, GoesByPlaceAndNeedsAnEdgeAlongTheSeam) {
  const auto split = [] {
    return Sketch().wall().face({0, 0, 0}, {40, -9, 0}, {40, 0, 0}).face({40, 0, 0}, {40, -9, 0}, {100, 0, 0});
  };
  const std::vector<Finding> found = findingsOn(split(), onlyRule("t-junction"));
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].diagnostic.message,
            "point 5 of triangle 1 lies within the edge of triangle 0 between points 0 and 1, so the seam can sparkle");
  EXPECT_EQ(found[0].diagnostic.elements.points, std::vector<Index>{5});
  EXPECT_EQ(markedOn(split().face({0, 0, 0}, {40, 0, 0}, {100, 0, 0}), onlyRule("t-junction")), TriangleLists{});
  EXPECT_EQ(markedOn(Sketch().wall().face({30, -9, 0}, {50, -9, 0}, {40, 0, 0}), onlyRule("t-junction")),
            TriangleLists{});
}

TEST(UvOverlap, TheGutterIsInTexelsAndBetweenIslandsOnly) {
  // crate.png has 64 texels a side, so these are 4 apart.
  const Sketch apart = Sketch()
                           .face({0, 0, 0}, {1, 0, 0}, {0, 1, 0}, 0, {0, 0, 0.5F, 0, 0.5F, 1})
                           .face({0, 0, 1}, {1, 0, 1}, {0, 1, 1}, 0, {0.5625F, 0, 1, 0, 0.5625F, 1});
  EXPECT_EQ(markedOn(apart, onlyRule("uv-overlap", "gutter", 4)), TriangleLists{});
  EXPECT_EQ(markedOn(apart, onlyRule("uv-overlap", "gutter", 5)), (TriangleLists{{1, 0}}));
  const Sketch joined = Sketch().wall().face({100, 0, 0}, {100, 100, 0}, {0, 100, 0}, 0, {1, 0, 1, 1, 0, 1});
  EXPECT_EQ(markedOn(joined, onlyRule("uv-overlap", "gutter", 5)), TriangleLists{});
}

/// The first triangle of each surface that is reported.
std::vector<Index> invertedIn(const Sketch& sketch) {
  std::vector<Index> firsts;
  for (const std::vector<Index>& triangles : markedOn(sketch, onlyRule("inside-out"))) {
    firsts.push_back(triangles.front());
  }
  return firsts;
}

TEST(InsideOut, TellsACavityFromAMistake) {
  EXPECT_EQ(invertedIn(Sketch().cube(9).cube(-5)), std::vector<Index>{});
  EXPECT_EQ(invertedIn(Sketch().cube(-5).cube(1).cube(9)), std::vector<Index>{});
  EXPECT_EQ(invertedIn(Sketch().cube(9).cube(-5).cube(-1)), std::vector<Index>{24});
  EXPECT_EQ(invertedIn(Sketch().cube(9).cube(-5, 4)), std::vector<Index>{12});
  EXPECT_EQ(invertedIn(Sketch().cube(9).cube(-9)), std::vector<Index>{});
}

TEST(InsideOut, TheFixTurnsAMirroredPartWithItsCavity) {
  ExampleFolder folder;
  const std::string mirrored = write(Sketch().cube(-9).cube(5).model);
  const FixResult result = fix(mirrored, onlyRule("inside-out"), folder, {.gather = Safety::Unsafe});
  EXPECT_TRUE(result.remaining.findings.empty());
  const Model& mended = result.remaining.document.model;
  const auto facesOutward = [&](Index triangle) {
    const Shape shape = ShapeSet{mended.points, mended.triangles.corners, Contact::Boxes, 0}[triangle];
    return dot(shape.normal, shape.corners[0]) > 0;
  };
  EXPECT_TRUE(facesOutward(0));
  EXPECT_FALSE(facesOutward(12));
}

Point onCircle(int step, int steps) {
  const double angle = 2 * std::numbers::pi * step / steps;
  return {static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle)), 0};
}

/// All boxes overlap in each, so a search that could not cut them apart would reach its limit.
TEST(SpatialIndex, PartsAFanABookAConeAndNeedles) {
  constexpr int size = 3000;
  std::array<Sketch, 4> sketches;
  for (int step = 0; step < size; ++step) {
    const auto at = static_cast<float>(step) / size;
    sketches[0].face({0, 0, 0}, onCircle(step, size), onCircle(step + 1, size));
    sketches[1].face({0, 0, 0}, {0, 0, 1}, onCircle(step, size));
    sketches[2].face({0, 0, 0.9F}, onCircle(step, size), onCircle(step + 1, size));
    sketches[3].face({at, 0, 0}, {at + 0.5F / size, 0, 0}, {at + 2, 2, 2});
  }
  for (const Sketch& sketch : sketches) {
    for (const Contact contact : {Contact::Crossing, Contact::Overlap}) {
      const auto meet = contact == Contact::Crossing ? passesThrough : overlapsInPlane;
      const SpatialIndex index({sketch.model.points, sketch.model.triangles.corners, contact, 2e-5}, 1,
                               {.leastTests = 0});
      EXPECT_TRUE(index.findPairs([&](const Shape& a, const Shape& b) { return meet(a, b, 2e-5); }) == Pairs{})
          << &sketch - sketches.data();
    }
  }
}

/// One far point makes the tolerance larger than all the rest.
TEST(SpatialIndex, EndsOnShapesThatAreSmallerThanTheTolerance) {
  Sketch speck;
  for (int step = 0; step < 600; ++step) {
    const Point rim = onCircle(step, 600);
    speck.face(rim, onCircle(step + 1, 600), {0, 0, rim[0]}, step % 2);
  }
  speck.face({0, 0, 0}, {5e5F, 0, 0}, {0, 5e5F, 5e5F});
  for (const std::string_view rule : {"z-fighting", "t-junction", "self-intersection"}) {
    for (const Finding& finding : findingsOn(speck, onlyRule(rule))) {
      EXPECT_EQ(finding.diagnostic.elements.triangles.front(), 600U) << finding.diagnostic.message;
    }
  }
}

TEST(SpatialIndex, FindsAPileInFewTestsOrSaysThatItStopped) {
  Sketch pile;
  for (int layer = 0; layer < 2000; ++layer) {
    pile.wall();
  }
  const SpatialIndex index({pile.model.points, pile.model.triangles.corners, Contact::Overlap, 0.001}, 1,
                           {.leastTests = 0});
  std::size_t tests = 0;
  const Pairs all = index.findPairs([&](const Shape& /*later*/, const Shape& /*earlier*/) { return ++tests > 0; });
  EXPECT_EQ(all.found.size(), 1999U);
  EXPECT_TRUE((all.leading == std::vector<Pair>{{1, 0}}));
  EXPECT_LT(tests, 4000U);
  EXPECT_TRUE(index.findPairs([](const Shape& /*later*/, const Shape& /*earlier*/) { return false; }).stoppedAt);
}

}  // namespace
}  // namespace neurosis::unit
