// What a fuzzer has learned from its target's comparisons, for use inside a single field.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "generator/choices.hpp"

namespace neurosis::generator {

/// A fuzzer's own mutation, as `LLVMFuzzerMutate`. It brings in the dictionary, and what the target compared its input
/// with. It is null where the fuzzer lends none.
using ByteMutator = std::size_t (*)(std::uint8_t* data, std::size_t size, std::size_t maxSize);

/// A string that the target looked for, or a word of the dictionary.
std::optional<std::string> comparedWord(ByteMutator engine);

/// A target compares parsed numbers, which a fuzzer would never find in their text.
std::optional<std::int32_t> comparedInteger(ByteMutator engine);

/// Notes that the target compared a value with one that it expected, if both are bytes.
void noteComparedByte(std::uint64_t expected, std::uint64_t actual);

/// Replaces a byte of the name, or its end, by what the target last compared such a byte with. False if there is none.
bool meetComparedByte(std::string& name, Choices& choices);

}  // namespace neurosis::generator
