#pragma once

#include "system/path.hpp"

namespace neurosis::server {

/// Nothing unless it is a `file:` URI. Knows drives (`file:///c%3A/a.dat`) and shares (`file://host/share/a.dat`).
std::optional<system::Path> pathOfUri(std::string_view uri);

}  // namespace neurosis::server
