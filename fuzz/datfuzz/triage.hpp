// From one failing run to a finding: what in the input matters, and whether a fresh process fails too.
#pragma once

#include <optional>

#include "datfuzz/findings.hpp"
#include "datfuzz/loader.hpp"

namespace datfuzz {

struct Trial {
  bool loaded = false;
  std::optional<Finding> finding{};
};

/// A failure that an earlier run has shown only adds to that one's count, so it is not confirmed.
Trial tryInput(const Input& input, std::uint64_t run, Loader& loader, unsigned worker, const Findings& findings);

/// Mends the model and makes its images plain, as far as the failure stays the same. True if that changed it.
bool dropIncidentalFlaws(Finding& finding, Loader& loader, unsigned worker, Patience patience);

}  // namespace datfuzz
