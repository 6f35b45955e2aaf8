// Sanitizers' reports and the traces of uncaught exceptions, found in what a loader printed.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "datfuzz/place.hpp"

namespace datfuzz {

struct Trace {
  /// Such as "AddressSanitizer: heap-buffer-overflow" or "IndexError".
  std::string type;
  /// The frames in the loader's own code, innermost first.
  Stack stack{};
  /// What the trace says, where that adds to `type`.
  std::string message{};
  /// Its frames are bare addresses, so `stack` only tells it from other traces.
  bool needsSymbols = false;
  /// From where the trace begins to the end of the output.
  std::vector<std::string_view> lines{};

  /// The first frame, and its caller where many faults may share the first. Empty without frames.
  std::string place() const;
};

/// In a loader's standard error and standard output, to which the result refers. If the loader has said that it
/// crashed, a trace counts without its runtime's words for an uncaught exception, and on either stream.
std::optional<Trace> findTrace(std::string_view errors, std::string_view output, bool leaks, bool hasCrashed);

/// These take an output's `filledLines`.
using Lines = std::vector<std::string_view>;
std::optional<Trace> findSanitizerReport(const Lines& lines, bool leaks);
std::optional<Trace> findException(const Lines& lines, bool hasCrashed);

}  // namespace datfuzz
