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

void mutateName(std::string& name, const std::string& other, ByteMutator engine, Choices& choices) {
  const std::size_t at = choices.position(name.size() + 1);
  if (const auto word = choices.oneIn(3) ? comparedWord(engine) : std::nullopt) {
    const std::string base = choices.oneIn(2) ? name : plainName(0);
    name = nameWithWord(base, *word, choices.below(wordPlacements), choices);
    return;
  }
  switch (choices.below(engine == nullptr ? 10 : 14)) {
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
    case 5:
    case 6: {
      // A loader that looks at single characters looks near the start, or near the end of the stem.
      const std::size_t step = choices.favouringFirst(4);
      const std::size_t dot = std::min(name.rfind('.'), name.size());
      const std::size_t place = choices.pick(std::array{step, step, dot - std::min(dot, step), at});
      const std::size_t replaced = choices.below(2);
      name.replace(std::min(place, name.size()), replaced, 1, static_cast<char>(choices.between('!', '~')));
      break;
    }
    case 7:
      name = choices.oneIn(2) ? other : name.insert(at, anyName(choices));
      break;
    case 8:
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
  if (lines.empty()) {
    return;
  }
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
  std::vector<Line>& names = draft.lines[Section::Textures];
  const auto change = [&](Section section, std::size_t first, std::size_t last) {
    mutateNumbers(draft.lines[section], recordOf(section), first, last, draft, engine, choices);
  };
  // Fields in which most values leave a model valid get most of the turns.
  const std::size_t turn = choices.below(keepsValid ? 26 : 32);
  if (turn < 10 && !names.empty()) {
    const std::string other = choices.pick(names).text;
    mutateName(names[choices.position(names.size())].text, other, engine, choices);
  } else if (turn < 17) {
    change(Section::Points, field::firstCoordinate, pointFields.size());
  } else if (turn < 23) {
    change(Section::Triangles, field::firstUv, triangleFields.size());
  } else if (turn < 26) {
    change(Section::Triangles, field::mesh, field::mesh + 1);
  } else if (turn < 28) {
    change(Section::Triangles, field::firstCorner, field::firstCorner + 3);
  } else if (turn < 29) {
    change(Section::Triangles, field::texture, field::texture + 1);
  } else if (turn < 30) {
    change(choices.oneIn(2) ? Section::Points : Section::Triangles, field::number, field::number + 1);
  } else if (turn < 31) {
    mutateNumbers({&draft.counts, 1}, countsRecord, 0, countsFields.size(), draft, engine, choices);
  } else {
    mutateNumbers({&draft.version, 1}, versionRecord, 0, 1, draft, engine, choices);
  }
}

}  // namespace neurosis::generator
