#pragma once

#include "system/path.hpp"

namespace neurosis::system {

/// Nothing unless it is a `file:` URI. Knows drives (`file:///c%3A/a.dat`) and shares (`file://host/share/a.dat`).
std::optional<Path> pathOfUri(std::string_view uri);

}  // namespace neurosis::system
