// What a loader's run comes to.
#pragma once

#include <optional>

#include "datfuzz/execution.hpp"
#include "datfuzz/finding.hpp"
#include "datfuzz/trace.hpp"

namespace datfuzz {

struct Verdict {
  bool loaded = false;
  std::optional<LoaderFailure> failure;
};

/// Above this size, a run out of time may be slow rather than endless.
inline constexpr std::size_t largeInputBytes = std::size_t{32} << 10;

LoaderFailure crashWithTrace(const Trace& trace, const std::string& log);

/// A hang, a signal, too much memory, or a persistent loader's word that it crashed.
std::optional<LoaderFailure> failureWithoutTrace(const Execution& execution, const Input& input, double seconds,
                                                 std::uint32_t memoryMegabytes);

/// Whether a loader that came to its end was right to load or refuse the input, and under `compare` read it right.
std::optional<LoaderFailure> wrongResult(const Execution& execution, const Input& input, bool loaded, bool compare);

}  // namespace datfuzz
