#pragma once

#include "project/targets.hpp"

namespace neurosis::cli {

/// A line for each setting of these models that is legal but does nothing, and so is probably a mistake.
std::string adviceOnSettings(Snapshot& snapshot, const Targets& targets);

}  // namespace neurosis::cli
