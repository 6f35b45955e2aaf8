#include "generator/input.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "generator/guided.hpp"
#include "generator/images/image.hpp"
#include "generator/input_folder.hpp"
#include "generator/label.hpp"
#include "generator/models.hpp"
#include "generator/names.hpp"
#include "generator/plan.hpp"
#include "generator/scratch_folder.hpp"
#include "generator/traits/traits.hpp"
#include "neurosis/writer.hpp"
#include "support/same_model.hpp"

namespace neurosis::generator {
namespace {

TEST(Input, AnImageStaysNearItsModel) {
  EXPECT_EQ(imagePathOf("art\\.\\oak.bmp"), "art/oak.bmp");
  EXPECT_EQ(imagePathOf("../art//oak.bmp"), "../art/oak.bmp");
  for (const char* name :
       {"/etc/oak.bmp", "\\oak.bmp", "art/../../oak.bmp", "../../../../../oak.bmp", "..", "model.dat"}) {
    EXPECT_EQ(imagePathOf(name), std::nullopt) << name;
  }
}

TEST(Input, UnpacksAsItWasPackedAndIsEitherWithItsOwnImages) {
  int withImages = 0;
  for (std::size_t index = 0; index < 600; ++index) {
    const Input input = smallInputAt(3, index);
    const Input back = unpack(pack(input));
    ASSERT_EQ(back.text, input.text) << input.what;
    ASSERT_EQ(back.images, input.images) << input.what;
    if (!input.images.empty()) {
      ++withImages;
      EXPECT_EQ(labelOf(read(input.text), false).expectation, Expectation::Either) << input.what;
    }
  }
  EXPECT_GT(withImages, 50);
}

TEST(Input, AnImageFollowsItsTexturesNewName) {
  Input input{"0.5\n2 0 0\na.bmp\nb_n.bmp\n", "", {{"b.bmp", "BM own"}}};
  input.followRenames("0.5\n2 0 0\na.bmp\nb.bmp\n");
  input.dropUnnamedImages();
  EXPECT_EQ(input.images, (decltype(input.images){{"b_n.bmp", "BM own"}}));
}

TEST(InputFolder, HoldsJustTheFilesOfItsLastInput) {
  namespace fs = std::filesystem;
  const ScratchFolder scratch(testing::TempDir());
  // Making another must leave one that is in use.
  const ScratchFolder beside(testing::TempDir());
  ASSERT_TRUE(fs::exists(scratch.path()));
  InputFolder folder(scratch.path());
  const auto names = std::to_array<std::string>({"a.bmp", "b.bmp", "c.tga", "art/a.bmp", "art/old/b.png", "../a.bmp"});
  Choices choices = Choices::fromSeed(1);
  for (int round = 0; round < 300; ++round) {
    Model model;
    Input input;
    for (std::size_t left = choices.below(4); left > 0; --left) {
      model.textures.push_back(choices.pick(names));
      if (choices.oneIn(2)) {
        input.setImage(model.textures.back(), std::string(choices.below(3), 'x'));
      }
    }
    input.text = write(model);
    const fs::path path = folder.place(input, choices.pick(std::array{"model.dat", "other.dat"}));
    std::map<fs::path, std::string> expected{{path, input.text}};
    for (const auto& [image, bytes] : imageFilesOf(input)) {
      expected[(path.parent_path() / image).lexically_normal()] = bytes;
    }
    std::map<fs::path, std::string> found;
    for (const auto& entry : fs::recursive_directory_iterator(scratch.path())) {
      if (entry.is_regular_file() || fs::is_empty(entry)) {
        found[entry.path()] = (std::ostringstream() << std::ifstream(entry.path()).rdbuf()).str();
      }
    }
    ASSERT_EQ(found, expected) << "round " << round;
  }
}

TEST(Names, ASiblingKeepsTheWidthOfItsNumber) {
  Choices none = Choices::fromBytes({});
  EXPECT_EQ(siblingName("fire_08.bmp", none), "fire_09.bmp");
  EXPECT_EQ(siblingName("9", none), "10");
  EXPECT_EQ(siblingName("fire.bmp", none), "fire_01.bmp");
}

TEST(Traits, KeepAModelValidInAnyCombination) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Choices choices = Choices::fromSeed(seed);
    Model model = shaped(static_cast<Shape>(seed % shapeCount), choices.between(1, 12));
    for (const auto family : {connectionTraits(), placementTraits(), surfaceTraits(), placementTraits()}) {
      const Trait trait = choices.pick(family);
      trait.give(model, choices);
      ASSERT_TRUE(plain::read(write(model))) << trait.what << " with seed " << seed;
    }
  }
}

TEST(GuidedMutator, KeepsMostInputsSmallAndManyValid) {
  constexpr std::size_t rounds = 3000;
  const std::size_t planned = plan().small.size() * 3 / 2;
  Choices choices = Choices::fromSeed(1);
  GuidedMutator mutator(nullptr, choices);
  std::string parent = write(exampleModel());
  std::size_t small = 0;
  std::size_t valid = 0;
  for (std::size_t round = 0; round < planned + rounds; ++round) {
    const std::optional<std::string> next = mutator.next(parent, 20000, true, choices);
    if (next && round >= planned) {
      ASSERT_LE(next->size(), 20000U);
      small += next->size() <= 2 * quickInputBytes ? 1 : 0;
      valid += plain::read(unpack(*next).text) ? 1 : 0;
      parent = *next;
    }
  }
  EXPECT_GT(small, rounds * 3 / 4);
  EXPECT_GT(valid, rounds / 2);
}

}  // namespace
}  // namespace neurosis::generator
