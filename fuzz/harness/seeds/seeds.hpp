// Inputs that make sense as a whole, for `Target::vary`.
#pragma once

#include "harness/target.hpp"
#include "neurosis/model.hpp"

namespace neurosis::harness {

/// A small solid or band, with triangles turned, copied, dropped and added. Its coordinates are small whole numbers.
Model tangledMesh(Choices& choices);

std::string varyModel(std::string_view input, Choices& choices);
std::string varyConfig(std::string_view input, Choices& choices);
/// Messages to the language server, one a line.
std::string varySession(std::string_view input, Choices& choices);
std::string varyImage(std::string_view input, Choices& choices);

}  // namespace neurosis::harness
