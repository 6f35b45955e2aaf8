#pragma once

#include <string>
#include <vector>

namespace datfuzz {

/// The words of a file in libFuzzer's and AFL's format, less their outer blanks. Throws, naming the line, at a mistake.
std::vector<std::string> readDictionary(const std::string& path);

}  // namespace datfuzz
