// New inputs from old, with counts, numbers and references kept in step unless breaking one is the point.
#pragma once

#include <string>
#include <string_view>

#include "generator/choices.hpp"
#include "generator/input.hpp"

namespace neurosis::generator {

/// A starting point, small and usually valid.
Input freshInput(Choices& choices);

/// One to three changes to the text. It takes any bytes.
Input mutate(Input input, Choices& choices);

/// Replaces the images, or damages one of them.
Input mutateImages(Input input, Choices& choices);

/// One model from the records of both.
std::string crossOver(std::string_view first, std::string_view second, Choices& choices);

}  // namespace neurosis::generator
