// Whole model files that were pasted one below another.
#pragma once

#include <string_view>
#include <vector>

#include "neurosis/fixes.hpp"

namespace neurosis::rules {

/// The texts of the models that follow the document's own. Empty unless each of them, and the first, is without errors.
std::vector<std::string_view> pastedFiles(const Document& document);

/// Moves their records to the ends of the first model's sections.
void joinFiles(const Document& first, const std::vector<std::string_view>& files, Fixes& fixes);

}  // namespace neurosis::rules
