// The sanitizers' settings in a loader's environment. The user's own win over ours.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "datfuzz/options.hpp"

namespace datfuzz {

enum class SanitizerMode : std::uint8_t {
  /// Turning addresses into names takes many times as long as a run.
  Quick,
  WithSymbols,
  /// As in a shell where none is set.
  Defaults,
};

/// Each as `NAME=value`.
std::vector<std::string> sanitizerSettings(const LoaderOptions& options, SanitizerMode mode);

/// The settings that bear on a failure with this log, to stand before a command in a shell.
std::string sanitizerSettingsForShell(const LoaderOptions& options, std::string_view log);

/// By `--leaks`, or by the user's `detect_leaks`.
bool leaksCount(const LoaderOptions& options);

}  // namespace datfuzz
