#pragma once

#include <string>
#include <vector>

namespace datfuzz {

/// The short string literals of the programs and scripts that a command names. They hold the loader's own conventions
/// for texture names, such as `_glow` or `.ktx`, which no plan can foresee.
std::vector<std::string> wordsOfLoader(const std::vector<std::string>& command);

}  // namespace datfuzz
