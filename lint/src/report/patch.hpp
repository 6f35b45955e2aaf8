#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "neurosis/change.hpp"

namespace neurosis::cli {

/// In parts of whole lines, so that threads can write a large one and none has to join them.
using Patch = std::vector<std::string>;

/// A patch from one text to the other that `git apply` takes. `path` starts at the repository's root.
Patch patchOf(std::string_view path, std::string_view before, std::string_view after, std::span<const Change> changes,
              unsigned jobs);

}  // namespace neurosis::cli
