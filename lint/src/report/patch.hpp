#pragma once

#include <span>
#include <string>
#include <string_view>

#include "neurosis/change.hpp"

namespace neurosis::cli {

/// A patch from one text to the other that `git apply` takes. `path` starts at the repository's root.
std::string patchOf(std::string_view path, std::string_view before, std::string_view after,
                    std::span<const Change> changes);

}  // namespace neurosis::cli
