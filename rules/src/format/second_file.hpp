// Whole model files that were pasted one below another.
#pragma once

#include <vector>

#include "neurosis/fixes.hpp"

namespace neurosis::rules {

/// The models that follow the document's own. Empty unless each of them, and the first, is without errors.
std::vector<Document> pastedFiles(const Document& document);

/// Moves their records to the ends of the first model's sections.
void joinFiles(const Document& first, const std::vector<Document>& files, Fixes& fixes);

}  // namespace neurosis::rules
