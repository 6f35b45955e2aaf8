#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "datfuzz/loader_failure.hpp"
#include "datfuzz/ticket.hpp"
#include "generator/input.hpp"

namespace datfuzz {

using neurosis::generator::Input;

/// What it takes to show a failure.
struct TestCase {
  Input input;
  /// Those that a persistent loader must be given first.
  std::vector<Input> before{};
};

/// The triggers of failures that their input does not explain.
inline constexpr std::string_view afterOtherInputs = "after other inputs";
inline constexpr std::string_view notRepeated = "not repeated";

/// A failure, with the first input that showed it or what that was reduced to.
struct Finding {
  LoaderFailure failure;
  TestCase test;
  /// When it was first seen.
  std::uint64_t run = 0;
  double seconds = 0;
  /// How many inputs failed this way.
  std::uint64_t count = 1;
  /// Reducing came to its end, rather than to its time limit.
  bool isReduced = false;
  /// The user has accepted it.
  bool isKnown = false;
  /// It does not show, or does not end the loader, under the sanitizers' default settings.
  bool needsSettings = false;
  /// The planned inputs that it kept from showing any other fault.
  std::vector<Ticket> stopped{};
};

}  // namespace datfuzz
