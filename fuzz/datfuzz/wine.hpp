// A Windows program that crashes under Wine exits with a small code, or even with 0, so only Wine's words tell.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "datfuzz/trace.hpp"

namespace datfuzz {

bool runsUnderWine(const std::vector<std::string>& command);

/// The user's `WINEDEBUG`, with the messages about a stack overflow left on.
std::string wineSetting();

/// What the C runtime of Windows exits with in `abort`, which prints nothing.
inline constexpr int windowsAbortCode = 3;

/// Wine's debugger prints its backtrace to standard output.
std::optional<Trace> findWineCrash(const Lines& errors, std::string_view output);

}  // namespace datfuzz
