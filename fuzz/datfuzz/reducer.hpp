#pragma once

#include "datfuzz/finding.hpp"
#include "datfuzz/loader.hpp"

namespace datfuzz {

/// Gives the finding the simplest input that fails the same way, as far as `seconds` allow.
void reduceFinding(Finding& finding, Loader& loader, unsigned worker, double seconds);

}  // namespace datfuzz
