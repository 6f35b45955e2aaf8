#pragma once

#include "neurosis/text.hpp"

namespace neurosis::cli {

inline bool isModelName(std::string_view path) {
  return path.size() >= 4 && asciiLower(path.substr(path.size() - 4)) == ".dat";
}

}  // namespace neurosis::cli
