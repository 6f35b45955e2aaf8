// Failures that the user has accepted. Each is kept as its input, and every run asks the loader what that input does
// now, so it stays known while the loader's lines move.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "datfuzz/finding.hpp"

namespace datfuzz {

struct KnownFailure {
  std::string stem;
  TestCase test;
  /// If its input comes to fail in another way, that is a new failure.
  std::string signature;
};

/// From the folder that the user chose, which must exist, or else from the campaign's own.
std::vector<KnownFailure> readKnownFailures(const std::optional<std::string>& chosen, const std::string& campaign);

}  // namespace datfuzz
