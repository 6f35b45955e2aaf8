#include "generator/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "generator/models.hpp"
#include "generator/mutation.hpp"
#include "generator/names.hpp"
#include "neurosis/number.hpp"
#include "neurosis/text.hpp"
#include "neurosis/writer.hpp"

namespace neurosis::generator {
namespace {

struct EditKind {
  Edits (*edits)();
  /// Its part of a loader's time.
  double share;
};

constexpr auto kindsOfEdit = std::to_array<EditKind>({
    {basicEdits, 20},     {referenceEdits, 5},    {nameLengthEdits, 3},  {countEdits, 3},     {shapeEdits, 4},
    {nameEdits, 3},       {valueEdits, 3},        {meshEdits, 2},        {numberingEdits, 2}, {cutEdits, 2},
    {lengthEdits, 3},     {geometryEdits, 2},     {wordEdits, 2},        {layoutEdits, 2},    {limitEdits, 3},
    {mixedEdits, 3},      {lateEdits, 1},         {namePatternEdits, 2}, {mistakeEdits, 1},   {largeEdits, 20},
    {imageEdits, 5},      {damagedImageEdits, 8}, {conventionEdits, 5},  {traitEdits, 5},     {composedEdits, 6},
    {largeTraitEdits, 3}, {translucentEdits, 2},
});

/// Weighted fair queueing: an edit's turn comes when its kind has earned the cost of all before it.
Edits interleaveKinds(std::vector<Edits>& kinds, bool large) {
  constexpr double linesPerRun = 2000;
  std::vector<std::pair<double, Edit>> turns;
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    double spent = 0;
    for (Edit& edit : kinds[kind]) {
      if ((edit.lines > mostLinesOfSmallInput) == large) {
        const double turn = spent / kindsOfEdit[kind].share;
        spent += 1 + static_cast<double>(edit.lines) / linesPerRun;
        turns.emplace_back(turn, std::move(edit));
      }
    }
  }
  return byTurn(std::move(turns));
}

Plan makePlan() {
  std::vector<Edits> kinds;
  kinds.reserve(kindsOfEdit.size());
  for (const EditKind& kind : kindsOfEdit) {
    kinds.push_back(kind.edits());
  }
  return {interleaveKinds(kinds, false), interleaveKinds(kinds, true)};
}

/// Keeps the choices of the series apart.
constexpr std::uint64_t largeStreams = std::uint64_t{1} << 62;
constexpr std::uint64_t wordStreams = std::uint64_t{1} << 61;

/// Puts the number, or one beside it, into one field of every second record.
void putNumber(Draft& draft, std::string_view number, std::uint64_t round, Choices& choices) {
  constexpr auto places = std::to_array<std::pair<Section, std::size_t>>({{Section::Triangles, field::mesh},
                                                                          {Section::Points, field::firstCoordinate},
                                                                          {Section::Triangles, field::firstUv}});
  const bool isSystematic = round < places.size();
  const Section section = isSystematic ? places[round].first : choices.pick(places).first;
  const std::size_t index = isSystematic ? places[round].second : choices.below(recordOf(section).fields.size());
  const std::optional<std::int32_t> integer = parseInteger(number);
  const std::int64_t step = isSystematic ? 0 : choices.between(-1, 1);
  for (std::size_t record = 0; record < draft.lines[section].size(); record += 2) {
    draft.lines[section][record].set(index, integer ? std::to_string(*integer + step) : std::string(number));
  }
}

}  // namespace

const Plan& plan() {
  static const Plan made = makePlan();
  return made;
}

Input plannedInput(const Edit& edit, Choices& choices) {
  Input input{edit.replaces ? "" : write(ordinaryModel(choices)), edit.what};
  edit.apply(input, choices);
  input.dropUnnamedImages();
  return input;
}

Input smallInputAt(std::uint64_t seed, std::uint64_t index) {
  Choices choices = Choices::fromSeed(seed, index);
  if (index < plan().small.size()) {
    return plannedInput(plan().small[index], choices);
  }
  Input input = freshInput(choices);
  return choices.oneIn(4) ? mutateImages(std::move(input), choices) : mutate(std::move(input), choices);
}

Input largeInputAt(std::uint64_t seed, std::uint64_t index) {
  Choices choices = Choices::fromSeed(seed, largeStreams + index);
  const Edit& planned = plan().large[index % plan().large.size()];
  if (index < plan().large.size()) {
    return plannedInput(planned, choices);
  }
  if (choices.oneIn(2)) {
    return plannedInput(anyComposedModel(planned.lines + choices.below(planned.lines / 8), choices), choices);
  }
  return mutate(plannedInput(planned, choices), choices);
}

std::size_t linesOfLargeInput(std::uint64_t index) {
  return plan().large[index % plan().large.size()].lines;
}

Input inputWithWords(std::span<const std::string> words, std::uint64_t seed, std::uint64_t index) {
  constexpr std::size_t names = 4;
  Choices choices = Choices::fromSeed(seed, wordStreams + index);
  const std::string& word = words[index % words.size()];
  const std::uint64_t round = index / words.size();
  Draft draft = Draft::of(shaped(Shape::Everything, names));
  if (parseReal(word).spelling == RealSpelling::Legal && round % 4 != 3) {
    putNumber(draft, word, round, choices);
    return {draft.text(), fmt::format("the number {} in a field", quote(word))};
  }
  if (round == 0) {
    return plannedInput(familyOfNames(word), choices);
  }
  // The next rounds try each placement, and a word as the only odd name. Later ones add further words and changes.
  for (std::size_t texture = 0; texture < names; ++texture) {
    std::string& name = draft.lines[Section::Textures][texture].text;
    if (round <= wordPlacements / names) {
      name = nameWithWord(name, word, round * names % wordPlacements + texture, choices);
    } else if (texture == round % names || choices.oneIn(3)) {
      const std::string other = choices.oneIn(3) ? choices.pick(words) : "";
      name = nameWithWord(name, other, choices.below(2), choices);
      name = nameWithWord(name, word, choices.favouringFirst(wordPlacements), choices);
    }
  }
  Input input{draft.text(), fmt::format("names with {}", quote(word))};
  if (round > wordPlacements / names && choices.oneIn(3)) {
    return mutateImages(std::move(input), choices);
  }
  return round >= wordPlacements && choices.oneIn(2) ? mutate(std::move(input), choices) : input;
}

}  // namespace neurosis::generator
