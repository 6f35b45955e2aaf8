#pragma once

#include <string>
#include <string_view>

namespace neurosis::cli {

/// The text, with `before` put in front of each of the `special` characters.
inline std::string escapeEach(std::string_view text, std::string_view special, std::string_view before = "\\") {
  std::string escaped;
  for (const char character : text) {
    escaped.append(special.find(character) == std::string_view::npos ? "" : before).push_back(character);
  }
  return escaped;
}

}  // namespace neurosis::cli
