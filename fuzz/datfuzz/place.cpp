#include "datfuzz/place.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "neurosis/number.hpp"

namespace datfuzz {

Place Place::at(std::string_view function, std::string_view location) {
  std::int32_t line = 0;
  for (std::size_t colon = location.rfind(':'); colon != std::string_view::npos; colon = location.rfind(':')) {
    const std::optional<std::int32_t> number = neurosis::parseInteger(location.substr(colon + 1));
    if (!number) {
      break;
    }
    line = *number;
    location = location.substr(0, colon);
  }
  return {std::string(function), std::string(location), line};
}

std::string Place::text() const {
  const std::string location = file.substr(file.find_last_of("/\\") + 1) + (line > 0 ? fmt::format(":{}", line) : "");
  return function.empty() ? location : fmt::format("{} ({})", function, location);
}

Stack blameRecursion(const Stack& stack) {
  std::map<std::string, std::size_t> counts;
  std::size_t most = 0;
  for (const Place& place : stack) {
    most = std::max(most, ++counts[place.text()]);
  }
  if (most < 2) {
    return stack;
  }
  // Functions that call each other stand about equally often. The first by name is the same in every trace.
  const auto commonest = std::ranges::find_if(counts, [&](const auto& entry) { return 2 * entry.second > most; });
  return {*std::ranges::find(stack, commonest->first, &Place::text)};
}

}  // namespace datfuzz
