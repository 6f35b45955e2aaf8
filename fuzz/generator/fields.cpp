#include "generator/fields.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "generator/names.hpp"
#include "generator/spelling.hpp"
#include "generator/values.hpp"
#include "neurosis/number.hpp"
#include "neurosis/writer.hpp"

namespace neurosis::generator {
namespace {

/// Mutates the whole name, its stem or its extension, or puts something new at one of their ends.
void mutatePartOfName(std::string& name, ByteMutator engine, Choices& choices) {
  const std::size_t dot = std::min(name.rfind('.'), name.size());
  const std::size_t anywhere = choices.below(name.size() + 1);
  const auto [first, last] = choices.pick(std::to_array<std::array<std::size_t, 2>>({{0, name.size()},
                                                                                     {0, name.size()},
                                                                                     {0, dot},
                                                                                     {dot, name.size()},
                                                                                     {0, 0},
                                                                                     {dot, dot},
                                                                                     {anywhere, anywhere},
                                                                                     {name.size(), name.size()}}));
  std::string part = mutateBytes(name.substr(first, last - first), 24, engine, choices);
  // A compared string comes with its terminator, which would end the name there.
  std::erase_if(part, [](char byte) { return isLineEnd(byte) || byte == '\0'; });
  name.replace(first, last - first, part);
}

/// A loader that looks at single characters looks near an end of the name, or near a mark such as its dot.
void mutateCharacter(std::string& name, Choices& choices) {
  const auto isMark = [](char byte) { return !isLetter(byte) && !isDigit(byte); };
  const auto anywhere = name.begin() + static_cast<std::ptrdiff_t>(choices.below(name.size()));
  const auto mark = static_cast<std::size_t>(std::find_if(anywhere, name.end(), isMark) - name.begin());
  const std::size_t step = choices.favouringFirst(6);
  const std::size_t place = choices.pick(std::array{step, step, mark + 1 + step, mark - 1 - step, name.size() - step});
  const auto byte = static_cast<char>(choices.oneIn(8) ? choices.between(0x80, 0xFF) : choices.between('!', '~'));
  const std::size_t replaced = choices.below(2);
  name.replace(place <= name.size() ? place : choices.below(name.size() + 1), replaced, 1, byte);
}

void mutateName(std::string& name, const std::string& other, ByteMutator engine, Choices& choices) {
  if (choices.oneIn(4) && meetComparedByte(name, choices)) {
    return;
  }
  if (choices.oneIn(4)) {
    mutateCharacter(name, choices);
    return;
  }
  const std::size_t at = choices.position(name.size() + 1);
  if (const auto word = choices.oneIn(2) ? comparedWord(engine) : std::nullopt) {
    const std::string base = choices.oneIn(2) ? name : plainName(0);
    name = nameWithWord(base, *word, choices.below(wordPlacements), choices);
    return;
  }
  switch (choices.below(engine == nullptr ? 8 : 11)) {
    case 0:
    case 1:
      name = conventionalName(name, choices);
      break;
    case 2: {
      const std::int32_t number =
          comparedInteger(choices.oneIn(2) ? engine : nullptr).value_or(probingInteger(choices));
      name.insert(at % 2 == 0 ? at : std::min(name.rfind('.'), name.size()), std::to_string(number));
      break;
    }
    case 3:
      name.insert(at, repeated(name.substr(at, 1 + at % 3), static_cast<std::size_t>(choices.magnitude(1, 300))));
      break;
    case 4:
      name.erase(at % 2 == 0 ? at : choices.below(name.size()), 1 + choices.below(name.size()));
      break;
    case 5:
      name = choices.oneIn(2) ? other : name.insert(at, anyName(choices));
      break;
    case 6:
      name = siblingName(other, choices);
      break;
    default:
      mutatePartOfName(name, engine, choices);
  }
  name = name.empty() ? "a" : name;
}

/// Most byte mutations of a number give no number, so it tries a few times.
std::string mutateDigits(std::string_view number, FieldType type, ByteMutator engine, Choices& choices) {
  std::string mutated;
  for (int tries = 0; tries < 8; ++tries) {
    mutated = mutateBytes(number, 8, engine, choices);
    if (type == FieldType::Real ? parseReal(mutated).spelling == RealSpelling::Legal
                                : parseInteger(mutated).has_value()) {
      break;
    }
  }
  return mutated;
}

float mutatedReal(float old, ByteMutator engine, Choices& choices) {
  const double step = choices.magnitude(1e-7, 10);
  switch (choices.below(8)) {
    case 0:
      return std::bit_cast<float>(mutateBits(std::bit_cast<std::uint32_t>(old), engine, choices));
    case 1: {
      // For a target that compares the value once it has made an integer of it.
      const auto whole = static_cast<std::uint32_t>(std::abs(old) < 2e9F ? static_cast<std::int32_t>(old) : 0);
      return static_cast<float>(static_cast<std::int32_t>(mutateBits(whole, engine, choices)));
    }
    case 2:
      return old + static_cast<float>(choices.oneIn(2) ? step : -step);
    case 3:
      return old * static_cast<float>(choices.pick(std::array{-1.0, 2.0, 0.5, 10.0, 1 + step}));
    case 4:
      return anyReal(choices);
    default:
      return probingReal(choices);
  }
}

std::int64_t mutatedInteger(std::int32_t old, const Draft& draft, ByteMutator engine, Choices& choices) {
  const std::int64_t count = std::ssize(draft.lines[choices.pick(allSections)]);
  switch (choices.below(8)) {
    case 0:
      return std::int64_t{old} + choices.between(-2, 2);
    case 1:
      return count + choices.between(-2, 2);
    case 2:
      return static_cast<std::int64_t>(choices.below(count));
    case 3:
      return anyInteger(choices);
    case 4:
    case 5:
      return probingInteger(choices);
    default:
      return static_cast<std::int32_t>(mutateBits(static_cast<std::uint32_t>(old), engine, choices));
  }
}

std::string mutatedNumber(std::string_view old, FieldType type, const Draft& draft, ByteMutator engine,
                          Choices& choices) {
  const std::size_t how = choices.below(16);
  if (how == 0) {
    return respellField(old, type, choices);
  }
  if (how < (engine == nullptr ? 2 : 5)) {
    return mutateDigits(old, type, engine, choices);
  }
  if (type == FieldType::Integer) {
    return std::to_string(mutatedInteger(parseInteger(old).value_or(0), draft, engine, choices));
  }
  const float value = mutatedReal(parseReal(old).value, engine, choices);
  std::string text;
  appendReal(text, std::isfinite(value) ? value : 0);
  return text;
}

/// Changes one of the fields from `first` up to `last`, or all of them, in one of the lines or in many.
void mutateNumbers(std::span<Line> lines, const Record& record, std::size_t first, std::size_t last, const Draft& draft,
                   ByteMutator engine, Choices& choices) {
  const std::size_t chosen = choices.position(lines.size());
  const std::size_t index = first + choices.below(last - first);
  const std::string value =
      choices.oneIn(10) ? std::string(choices.pick(lines).field(index))
                        : mutatedNumber(lines[chosen].field(index), record.fields[index].type, draft, engine, choices);
  const std::size_t lineStride = choices.oneIn(6) ? choices.between(1, 3) : lines.size();
  const std::size_t fieldStride = choices.oneIn(6) ? choices.between(1, 2) : last - first;
  for (std::size_t line = chosen % lineStride; line < lines.size(); line += lineStride) {
    for (std::size_t field = first + (index - first) % fieldStride; field < last; field += fieldStride) {
      lines[line].set(field, value);
    }
  }
}

/// Fields of one section that are alike.
struct FieldGroup {
  Section section;
  std::size_t first;
  std::size_t last;
  /// Its share of the turns.
  std::size_t weight;
  /// Most values leave a model valid.
  bool isFree;
};

constexpr auto fieldGroups = std::to_array<FieldGroup>({
    {Section::Textures, 0, 1, 20, true},
    {Section::Points, field::firstCoordinate, pointFields.size(), 14, true},
    {Section::Triangles, field::firstUv, triangleFields.size(), 12, true},
    {Section::Triangles, field::mesh, field::mesh + 1, 6, true},
    {Section::Triangles, field::firstCorner, field::firstCorner + 3, 4, false},
    {Section::Triangles, field::texture, field::texture + 1, 2, false},
    {Section::Points, field::number, field::number + 1, 1, false},
    {Section::Triangles, field::number, field::number + 1, 1, false},
});

/// One that the draft has, so that a model of one name gets all its turns there.
const FieldGroup* anyFieldGroup(const Draft& draft, bool onlyFree, Choices& choices) {
  const FieldGroup* chosen = nullptr;
  std::size_t total = 0;
  for (const FieldGroup& group : fieldGroups) {
    if (!draft.lines[group.section].empty() && (group.isFree || !onlyFree)) {
      total += group.weight;
      chosen = choices.below(total) < group.weight ? &group : chosen;
    }
  }
  return chosen;
}

}  // namespace

std::string mutateBytes(std::string_view bytes, std::size_t growth, ByteMutator engine, Choices& choices) {
  std::string mutated(bytes);
  if (engine == nullptr) {
    const std::size_t at = choices.below(mutated.size() + 1);
    const std::size_t removed = growth == 0 ? 1 : choices.below(2);
    const char byte = choices.oneIn(2) ? static_cast<char>(choices.bits()) : choices.pick("0123456789-._/");
    return mutated.replace(at, removed, 1, byte).substr(0, bytes.size() + growth);
  }
  mutated.resize(bytes.size() + growth);
  mutated.resize(engine(reinterpret_cast<std::uint8_t*>(mutated.data()), bytes.size(), mutated.size()));
  return mutated;
}

std::uint32_t mutateBits(std::uint32_t bits, ByteMutator engine, Choices& choices) {
  if (const std::optional<std::int32_t> compared = comparedInteger(choices.oneIn(4) ? nullptr : engine)) {
    return static_cast<std::uint32_t>(*compared);
  }
  auto bytes = std::bit_cast<std::array<char, sizeof bits>>(bits);
  std::ranges::copy(mutateBytes({bytes.data(), bytes.size()}, 0, engine, choices), bytes.begin());
  return std::bit_cast<std::uint32_t>(bytes);
}

void mutateField(Draft& draft, ByteMutator engine, Choices& choices, bool keepsValid) {
  const FieldGroup* const group = anyFieldGroup(draft, keepsValid, choices);
  if (group == nullptr || (!keepsValid && choices.oneIn(20))) {
    const bool ofVersion = choices.oneIn(3);
    const Record& record = ofVersion ? versionRecord : countsRecord;
    mutateNumbers({ofVersion ? &draft.version : &draft.counts, 1}, record, 0, record.fields.size(), draft, engine,
                  choices);
    return;
  }
  std::vector<Line>& lines = draft.lines[group->section];
  if (group->section == Section::Textures) {
    const std::string other = choices.pick(lines).text;
    mutateName(lines[choices.position(lines.size())].text, other, engine, choices);
  } else {
    mutateNumbers(lines, recordOf(group->section), group->first, group->last, draft, engine, choices);
  }
}

}  // namespace neurosis::generator
