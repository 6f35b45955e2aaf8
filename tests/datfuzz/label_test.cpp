#include <gtest/gtest.h>

#include <map>

#include "datfuzz/text.hpp"
#include "generator/label.hpp"
#include "generator/models.hpp"
#include "generator/mutation.hpp"
#include "generator/plan.hpp"
#include "generator/spelling.hpp"
#include "neurosis/writer.hpp"
#include "support/same_model.hpp"

namespace neurosis::generator {
namespace {

std::string exampleWith(std::string_view part, std::string_view replacement) {
  std::string text = write(exampleModel());
  return text.replace(text.find(part), part.size(), replacement);
}

std::string_view expectationOf(std::string_view text) {
  return nameOf(labelOf(read(text)).expectation);
}

TEST(Label, BothReadersAgreeWithEveryLabel) {
  std::map<Expectation, int> seen;
  for (std::size_t index = 0; index < plan().small.size() + 1500; ++index) {
    const Input input = smallInputAt(1, index);
    const Document document = read(input.text);
    const auto second = plain::read(input.text);
    const Expectation expectation = labelOf(document, input.images.empty()).expectation;
    ++seen[expectation];
    ASSERT_EQ(document.errors.empty(), second.has_value()) << input.what;
    ASSERT_TRUE(!second || plain::same(*second, document.model)) << input.what;
    ASSERT_NE(expectation, second ? Expectation::Reject : Expectation::Accept) << input.what;
  }
  for (const Expectation expectation : {Expectation::Accept, Expectation::Reject, Expectation::Either}) {
    EXPECT_GT(seen[expectation], 100) << nameOf(expectation);
  }
}

TEST(Label, AcceptIsWhatTheDescriptionShows) {
  const std::string example = write(exampleModel());
  for (const std::string& text : {example, withLineEnds(example, "\r\n"), example.substr(0, example.size() - 1),
                                  datfuzz::replaceAll(example, "\n\n", "\n"), exampleWith("0 0 0 5", "0 -1 2 5"),
                                  exampleWith("-20.000000", "-20")}) {
    EXPECT_EQ(expectationOf(text), "accept") << text;
  }
}

TEST(Label, EitherIsWhatItLeavesOpen) {
  const std::string example = write(exampleModel());
  for (const std::string& text :
       {withLineEnds(example, "\r"), exampleWith("paddle", "old paddle"), exampleWith("-20.000000", "-2e1"),
        exampleWith(" ", "\t"), write(shaped(Shape::Cloud, 1000)), write(Model()), example + "# end\n",
        exampleWith("1 8 10", "1 8 9"), exampleWith("9 0 0 4", "77 0 0 4"), exampleWith("0.5", "0.4"),
        exampleWith("-20.000000", "-20,000000"), exampleWith("0 0 0 5", "0 0 -1 5"), exampleWith("0 0 0 5", "0 0 5")}) {
    EXPECT_EQ(expectationOf(text), "either") << text;
  }
}

TEST(Label, RejectIsWhatGivesNoWholeModel) {
  const std::string example = write(exampleModel());
  for (const std::string& text :
       {std::string(), example.substr(0, 300), example.substr(0, example.rfind(' ')), exampleWith("1 8 10", "1 8 11"),
        exampleWith("1 8 10", "1 -8 10"), exampleWith("0 0 0 5", "0 0 0 8"), exampleWith("0 0 0 5", "0 1 0 5"),
        exampleWith("-20.000000", "nan"), exampleWith("-20.000000", "left"), exampleWith("0.5", "0.6")}) {
    EXPECT_EQ(expectationOf(text), "reject") << text;
  }
}

TEST(Shapes, AreValidAtEverySmallSize) {
  for (std::size_t index = 0; index < shapeCount; ++index) {
    for (std::int32_t size = 1; size < 40; ++size) {
      const auto shape = static_cast<Shape>(index);
      EXPECT_TRUE(plain::read(write(shaped(shape, size)))) << describe(shape, size);
    }
  }
}

TEST(Draft, RemovingAndCrossingKeepAModelValid) {
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    Choices choices = Choices::fromSeed(seed);
    const std::string first = respell(ordinaryModel(choices), choices);
    const std::string crossed = crossOver(first, write(ordinaryModel(choices)), choices);
    Draft draft = Draft::of(first);
    const Section section = choices.pick(allSections);
    const std::size_t index = choices.below(draft.lines[section].size());
    draft.remove(section, index, index + 1);
    draft.append(Draft::of(exampleModel()));
    EXPECT_TRUE(plain::read(draft.text())) << draft.text();
    EXPECT_TRUE(plain::read(crossed)) << crossed;
  }
}

TEST(Mutation, TakesAnyBytesAndOftenKeepsAModelValid) {
  int valid = 0;
  constexpr int rounds = 500;
  for (int seed = 0; seed < rounds; ++seed) {
    Choices choices = Choices::fromSeed(seed);
    const std::string example = write(exampleModel());
    valid += plain::read(mutate({example, ""}, choices).text) ? 1 : 0;
    const std::string scrap = example.substr(seed, seed % 40);
    const std::string mutated = mutate({crossOver(scrap, example.substr(0, seed), choices), ""}, choices).text;
    EXPECT_EQ(Draft::of(mutated).text(), mutated);
  }
  EXPECT_GT(valid, rounds / 4);
}

}  // namespace
}  // namespace neurosis::generator
