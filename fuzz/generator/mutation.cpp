#include "generator/mutation.hpp"

#include <algorithm>

#include "generator/fields.hpp"
#include "generator/images/damage.hpp"
#include "generator/models.hpp"
#include "generator/plan.hpp"
#include "generator/spelling.hpp"
#include "neurosis/writer.hpp"

namespace neurosis::generator {
namespace {

/// Half the draws look only at the front of the plan, which has the most telling edits.
const Edit& anySmallEdit(bool replaces, Choices& choices) {
  const Edits& edits = plan().small;
  std::size_t index = choices.below(choices.oneIn(2) ? edits.size() : edits.size() / 8);
  while (edits[index].replaces != replaces || edits[index].onlyImages) {
    index = (index + 1) % edits.size();
  }
  return edits[index];
}

Input anySmallComposedModel(Choices& choices) {
  const auto lines = static_cast<std::size_t>(choices.magnitude(6, mostLinesOfSmallInput));
  return plannedInput(anyComposedModel(lines, choices), choices);
}

void applyEdit(const Edit& edit, Input& input, Choices& choices) {
  const std::string before = input.images.empty() ? "" : input.text;
  edit.apply(input, choices);
  input.followRenames(before);
  input.what += "; " + edit.what;
}

void changeField(Draft& draft, Choices& choices) {
  mutateField(draft, nullptr, choices);
}

void removeRecords(Draft& draft, Choices& choices) {
  const Section section = choices.pick(allSections);
  const std::size_t size = draft.lines[section].size();
  const std::size_t first = choices.position(size);
  draft.remove(section, first, std::min(size, first + 1 + choices.below(size - first)));
}

void addRecords(Draft& draft, Choices& choices) {
  draft.append(Draft::of(anySmallComposedModel(choices).text));
}

void changeBytes(Draft& draft, Choices& choices) {
  std::string text = draft.text();
  const std::size_t at = choices.below(text.size() + 1);
  const std::size_t removed = choices.pick(std::to_array<std::size_t>({1, 0, 0, 1, 9, std::string::npos}));
  const std::size_t added = choices.pick(std::to_array<std::size_t>({1, 0, 1, 1, 2, 100}));
  const char byte = choices.oneIn(3) ? static_cast<char>(choices.below(256)) : choices.pick("09 \n\r\t-+.e#%/\\\"");
  draft = Draft::of(text.replace(at, removed, added, byte));
}

struct Change {
  std::string_view what;
  void (*make)(Draft&, Choices&);
};

constexpr auto randomChanges = std::to_array<Change>({
    {"a field changed", changeField},
    {"a field changed", changeField},
    {"a field changed", changeField},
    {"a field changed", changeField},
    {"records removed", removeRecords},
    {"records added", addRecords},
    {"blanks and line ends changed", respellLayout},
    {"bytes changed", changeBytes},
});

}  // namespace

Input freshInput(Choices& choices) {
  switch (choices.below(6)) {
    case 0:
    case 1:
      return {write(ordinaryModel(choices)), "an ordinary model"};
    case 2:
      return {write(anyModel(choices)), "a random model"};
    case 3:
      return plannedInput(anySmallEdit(true, choices), choices);
    default:
      return anySmallComposedModel(choices);
  }
}

Input mutate(Input input, Choices& choices) {
  for (int left = choices.pick(std::array{1, 1, 2, 3}); left > 0; --left) {
    const std::size_t how = choices.below(6);
    if (how < 2) {
      applyEdit(anySmallEdit(false, choices), input, choices);
    } else if (how == 2) {
      applyEdit(anyTraitEdit(choices), input, choices);
    } else {
      const Change change = choices.pick(randomChanges);
      applyEdit(editDraft(std::string(change.what), change.make), input, choices);
    }
  }
  input.dropUnnamedImages();
  return input;
}

Input mutateImages(Input input, Choices& choices) {
  if (input.images.empty() || choices.oneIn(8)) {
    applyEdit(anyImagesEdit(choices.oneIn(16) ? 128 : 16), input, choices);
    input.dropUnnamedImages();
    if (input.images.empty() || choices.oneIn(3)) {
      return input;
    }
  }
  std::optional<std::string>& image = input.anyOwnImage(choices);
  if (!image || choices.oneIn(16)) {
    input.what += image ? "; an image missing" : "; an empty image file";
    image = image ? std::nullopt : std::optional<std::string>("");
    return input;
  }
  for (int left = choices.pick(std::array{1, 1, 2, 3}); left > 0; --left) {
    input.what += "; " + damageImage(*image, choices);
  }
  return input;
}

std::string crossOver(std::string_view first, std::string_view second, Choices& choices) {
  Draft draft = Draft::of(first);
  Draft other = Draft::of(second);
  if (choices.oneIn(2)) {
    draft.append(other);
    return draft.text();
  }
  const Section section = choices.pick(allSections);
  std::vector<Line>& lines = draft.lines[section];
  // Triangles may use only what this draft has.
  for (const Section used : {Section::Textures, Section::Points}) {
    if (const std::size_t have = draft.lines[used].size(); have < other.lines[used].size()) {
      other.remove(used, have, other.lines[used].size());
    }
  }
  for (std::size_t index = 0; index < std::min(lines.size(), other.lines[section].size()); ++index) {
    lines[index].text = other.lines[section][index].text;
  }
  return draft.text();
}

}  // namespace neurosis::generator
