// How far an input is from one that real users would load.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "datfuzz/finding.hpp"
#include "neurosis/reader.hpp"

namespace datfuzz {

/// In the order in which failures are reported.
enum class Soundness : std::uint8_t { Valid, OwnImages, Broken };

Soundness soundnessOf(const Input& input);

/// The rule of the first error and, where that is about a number, its sign. Empty for a valid model.
std::string flawOf(const neurosis::Document& document);

/// As in `LoaderFailure::trigger`.
std::string triggerOf(const Input& input);

}  // namespace datfuzz
