// The inputs for a loader, in the order in which to try them.
//
// Small and large inputs are two series. How many small ones to run for each large one depends on what it costs to
// start a run, which only the caller knows.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "generator/edits/edit.hpp"

namespace neurosis::generator {

struct Plan {
  Edits small;
  Edits large;
};

/// Every edit of the catalogue. The kinds take turns, so that each has had its most telling inputs after a few hundred.
const Plan& plan();

/// The edit, made to an ordinary model.
Input plannedInput(const Edit& edit, Choices& choices);

/// Endless series: the planned inputs, of which the first small one is the description's example, and then mixtures
/// and mutations of them. Each depends only on `seed` and `index`.
Input smallInputAt(std::uint64_t seed, std::uint64_t index);
Input largeInputAt(std::uint64_t seed, std::uint64_t index);

/// About how many lines that input has.
std::size_t linesOfLargeInput(std::uint64_t index);

/// An endless series of models with these words in their names, and those that are numbers in their fields too.
Input inputWithWords(std::span<const std::string> words, std::uint64_t seed, std::uint64_t index);

}  // namespace neurosis::generator
