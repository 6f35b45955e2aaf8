#pragma once

#include <span>
#include <string_view>

#include "neurosis/change.hpp"

namespace neurosis::harness {

/// The changes lead from the one text to the other, and so does the patch that is made from them.
void requireChangesLead(std::string_view before, std::string_view after, std::span<const Change> changes);

}  // namespace neurosis::harness
