// Mutation inside one field or name, which leaves the rest of a model whole.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "generator/choices.hpp"
#include "generator/draft.hpp"
#include "generator/feedback.hpp"

namespace neurosis::generator {

/// The result is at most `growth` bytes longer. Without an engine, a byte is changed at random.
std::string mutateBytes(std::string_view bytes, std::size_t growth, ByteMutator engine, Choices& choices);

/// One that the target compared with, or else the value with its bytes mutated.
std::uint32_t mutateBits(std::uint32_t bits, ByteMutator engine, Choices& choices);

/// Changes a name, or a number in one record or many. If `keepsValid`, only one that nothing else depends on.
void mutateField(Draft& draft, ByteMutator engine, Choices& choices, bool keepsValid = false);

}  // namespace neurosis::generator
