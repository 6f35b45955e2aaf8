#pragma once

#include <optional>
#include <string_view>

#include "datfuzz/loader_failure.hpp"
#include "neurosis/model.hpp"

namespace datfuzz {

/// The first way in which the model that a loader printed is not the one that it was given.
std::optional<LoaderFailure> findMisreading(const neurosis::Model& given, std::string_view printed);

}  // namespace datfuzz
