#include "generator/guided.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "generator/images/damage.hpp"
#include "generator/mutation.hpp"
#include "generator/plan.hpp"
#include "neurosis/reader.hpp"

namespace neurosis::generator {
namespace {

/// What any run costs beside its lines, in lines.
constexpr std::size_t linesPerRun = 8;
/// Large inputs get as many lines as the others until each planned one has run, and then this part of that.
constexpr std::size_t laterShareOfLarge = 8;
/// No line of a large model is shorter, on average.
constexpr std::size_t leastBytesPerLine = 12;

/// True ever more rarely as the size grows, so that all sizes take about the same part of the time.
bool isAffordable(std::size_t bytes, Choices& choices) {
  return choices.below(bytes) < quickInputBytes;
}

/// A few neighbouring records, often of one kind only. libFuzzer keeps the smallest input that reaches a path, and on
/// that one runs are quick and mutations hit the field that matters.
std::string excerptOf(std::string_view text, Choices& choices) {
  // How many textures, points and triangles.
  constexpr auto sizes = std::to_array<PerSection<std::size_t>>({{{1, 0, 0}},
                                                                 {{1, 0, 0}},
                                                                 {{4, 0, 0}},
                                                                 {{0, 1, 0}},
                                                                 {{0, 3, 1}},
                                                                 {{1, 3, 1}},
                                                                 {{2, 8, 3}},
                                                                 {{0, 8, 8}},
                                                                 {{8, 8, 8}}});
  Draft draft = Draft::of(text);
  PerSection<std::size_t> most = choices.pick(sizes);
  if (std::ranges::all_of(allSections,
                          [&](Section section) { return most[section] == 0 || draft.lines[section].empty(); })) {
    most = sizes.back();
  }
  for (const Section section : {Section::Triangles, Section::Points, Section::Textures}) {
    const std::size_t size = draft.lines[section].size();
    const std::size_t kept = std::min(size, most[section]);
    const std::size_t first = choices.position(size - kept + 1);
    draft.remove(section, first + kept, size);
    draft.remove(section, 0, first);
  }
  return draft.text();
}

void mutateImageBytes(std::string& file, ByteMutator engine, Choices& choices) {
  const std::vector<HeaderField> fields = headerFieldsOf(file);
  if (fields.empty() || choices.oneIn(2)) {
    file = mutateBytes(file, 16, engine, choices);
    return;
  }
  const HeaderField field = choices.pick(fields);
  setHeaderValue(file, field, mutateBits(static_cast<std::uint32_t>(headerValue(file, field)), engine, choices));
}

}  // namespace

GuidedMutator::GuidedMutator(ByteMutator engine, Choices& choices)
    : engine_(engine), firstSmall_(choices.below(plan().small.size())), largeOrder_(plan().large.size()) {
  // Each start has its own order, so that a fuzzer which restarts after a crash does not stop at the same input again.
  std::vector<double> turns;
  turns.reserve(largeOrder_.size());
  while (turns.size() < largeOrder_.size()) {
    turns.push_back(static_cast<double>(turns.size() + 20) * choices.magnitude(1, 3));
  }
  std::iota(largeOrder_.begin(), largeOrder_.end(), 0);
  std::ranges::sort(largeOrder_, {}, [&](std::size_t index) { return turns[index]; });
}

std::optional<Input> GuidedMutator::nextPlanned(std::size_t maxSize, bool withImages, Choices& choices) {
  const auto isUsable = [&](const Edit& edit) {
    return (withImages || !edit.onlyImages) && edit.lines * leastBytesPerLine < maxSize;
  };
  // The others get turns meanwhile, since a fuzzer that is restarted often might never see the end of the plan.
  for (const bool isTurn = !choices.oneIn(3); isTurn && smallTaken_ < plan().small.size();) {
    if (const Edit& edit = plan().small[(firstSmall_ + smallTaken_++) % plan().small.size()]; isUsable(edit)) {
      return plannedInput(edit, choices);
    }
  }
  const std::size_t index = largeTaken_ < largeOrder_.size() ? largeOrder_[largeTaken_] : largeTaken_;
  const Edit& edit = plan().large[index % plan().large.size()];
  if (!isUsable(edit)) {
    ++largeTaken_;
  } else if (edit.lines <= credit_) {
    ++largeTaken_;
    credit_ -= edit.lines;
    return largeInputAt(choices.bits(), index);
  }
  return std::nullopt;
}

Input GuidedMutator::vary(Input input, bool withImages, Choices& choices) const {
  // A fuzzer stacks mutations, and those on top of a refused model are wasted.
  if (choices.oneIn(2) && !read(input.text, {.limitPerRule = 0}).errors.empty()) {
    Draft draft = Draft::of(input.text);
    draft.repair();
    input.text = draft.text();
  }
  if (withImages && choices.oneIn(input.images.empty() ? 48 : 2)) {
    if (input.images.empty() || choices.oneIn(4)) {
      return mutateImages(std::move(input), choices);
    }
    std::optional<std::string>& image = input.anyOwnImage(choices);
    image = image.value_or("");
    mutateImageBytes(*image, engine_, choices);
    return input;
  }
  // Changing records costs as much as ten changes to fields.
  if (choices.oneIn(16)) {
    return mutate(std::move(input), choices);
  }
  if (engine_ != nullptr && choices.oneIn(8)) {
    input.text = mutateBytes(input.text, 64, engine_, choices);
  } else {
    Draft draft = Draft::of(input.text);
    mutateField(draft, engine_, choices);
    // A run costs far more than a change, and changes to separate fields seldom hide each other.
    const std::size_t rows = draft.lines[Section::Points].size() + draft.lines[Section::Triangles].size();
    for (auto more = std::min<std::size_t>(rows, choices.pick(std::array{0, 1, 3, 7})); more > 0; --more) {
      mutateField(draft, engine_, choices, true);
    }
    input.followRenames(std::exchange(input.text, draft.text()));
  }
  return input;
}

std::optional<std::string> GuidedMutator::next(std::string_view parent, std::size_t maxSize, bool withImages,
                                               Choices& choices) {
  std::optional<Input> input = nextPlanned(maxSize, withImages, choices);
  const bool isPlanned = input.has_value();
  if (!isPlanned && (choices.oneIn(128) || !isAffordable(parent.size() / 4, choices))) {
    input = freshInput(choices);
  } else if (!isPlanned) {
    input = unpack(parent);
    if (!isAffordable(input->text.size(), choices) || choices.oneIn(12)) {
      input->text = excerptOf(input->text, choices);
    }
    input = vary(std::move(*input), withImages, choices);
  }
  input->dropUnnamedImages();
  std::string packed = withImages && !input->images.empty() ? pack(*input) : std::move(input->text);
  const bool grew = !isPlanned && packed.size() > parent.size() + quickInputBytes;
  if (packed.empty() || packed.size() > maxSize || (grew && !isAffordable(packed.size(), choices))) {
    return std::nullopt;
  }
  const std::size_t lines = linesPerRun + std::min(packed.size(), quickInputBytes) / bytesPerLine;
  credit_ += largeTaken_ < largeOrder_.size() ? lines : lines / laterShareOfLarge;
  return packed;
}

}  // namespace neurosis::generator
