// Paths as a user or an editor gives them. Windows takes many spellings for one path, while settings, baselines and
// reports know it by one. On other systems both functions return what they are given.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace neurosis::system {

/// With `/` between its names, and each name that exists as its folder lists it. A relative path stays relative.
std::string storedSpelling(std::string_view typed);

/// What a Unix shell would have made of `*`, `?` and `**`, each in its stored spelling. The word itself if nothing
/// matches.
std::vector<std::string> expandWildcards(std::string_view typed);

}  // namespace neurosis::system
