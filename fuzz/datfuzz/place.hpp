#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace datfuzz {

/// One frame of a trace.
struct Place {
  std::string function;
  /// As the trace has it. Where there is no source, a module and an offset: `loader+0x1f2`.
  std::string file;
  std::int32_t line = 0;

  /// From `src/loader.c:42:7`, with or without the numbers.
  static Place at(std::string_view function, std::string_view location);

  /// `load (loader.c:42)`.
  std::string text() const;

  bool operator==(const Place&) const = default;
};

using Stack = std::vector<Place>;

/// For a stack that ran out. Where that happened is chance, so a recursion gives only its commonest frame. A stack
/// without one, as of a huge local array or argument list, stays as it is.
Stack blameRecursion(const Stack& stack);

}  // namespace datfuzz
