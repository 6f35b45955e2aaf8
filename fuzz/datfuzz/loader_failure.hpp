#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "datfuzz/place.hpp"

namespace datfuzz {

enum class Kind : std::uint8_t { Crash, Hang, AcceptsInvalid, RejectsValid, Misread };

inline constexpr auto kindNames =
    std::to_array<std::string_view>({"crash", "hang", "accepts-invalid", "rejects-valid", "misread"});

constexpr std::string_view nameOf(Kind kind) {
  return kindNames[static_cast<std::size_t>(kind)];
}

/// What a loader did wrong in one run.
struct LoaderFailure {
  Kind kind;
  /// Where or how it failed. Failures are one finding if this and `trigger` are equal.
  std::string group;
  /// How it showed. One bad index may overflow the heap or hit an unmapped page; reducing keeps to one of them.
  std::string symptom;
  /// One printable line.
  std::string cause;
  /// The loader's standard error, as it came.
  std::string log{};
  /// The loader's own frames, innermost first.
  Stack stack{};
  /// What is wrong with the input of a crash or hang, since one line can fail for a negative index, for one that is
  /// too large, and on a valid model.
  std::string trigger{};

  std::string key() const { return std::string(nameOf(kind)) + " " + group + trigger; }
};

/// `crash-1795c72b`, which names its files.
std::string idOf(const LoaderFailure& failure);

/// Its key without numbers, which stays the same when the loader's lines move.
std::string signatureOf(const LoaderFailure& failure);

/// Whether a simpler input still shows the fault that a failure did.
bool failsAlike(const LoaderFailure& now, const LoaderFailure& before);

}  // namespace datfuzz
