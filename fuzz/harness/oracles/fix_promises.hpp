#pragma once

#include <string>
#include <string_view>

#include "neurosis/settings.hpp"

namespace neurosis::harness {

/// Fixes any text, and gives the result. Fixing converges, makes nothing worse, leaves excused and old findings and
/// all else that it need not change, and its patch leads from the one text to the other.
std::string requireFixPromises(std::string_view text, const Settings& settings, Safety safety);

/// Takes out a line, counted round the lines that are not blank, from a text without format errors. Safe fixes must
/// then leave an error.
void requireLossStaysSeen(std::string_view text, const Settings& settings, std::size_t line);

}  // namespace neurosis::harness
