#include "system/typed_path.hpp"

namespace neurosis::system {

std::string storedSpelling(std::string_view typed) {
  return std::string(typed);
}

std::vector<std::string> expandWildcards(std::string_view typed) {
  return {std::string(typed)};
}

}  // namespace neurosis::system
