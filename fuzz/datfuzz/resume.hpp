// resume.json, which tells a run where the last one in its folder stopped.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "datfuzz/supply.hpp"

namespace datfuzz {

struct Bookmark {
  Position position;
  /// The planned inputs that each failure stopped, by its id. They run again once it is mended.
  std::map<std::string, std::vector<Ticket>> stopped{};
};

/// Each seed and shard has its own bookmark. One that has none starts at the beginning.
Bookmark readBookmark(const std::string& path, const InputOptions& options);
void saveBookmark(const std::string& path, const InputOptions& options, const Bookmark& bookmark);

}  // namespace datfuzz
