#pragma once

#include <optional>
#include <string>
#include <vector>

#include "neurosis/change.hpp"
#include "neurosis/reader.hpp"

namespace neurosis {

/// The document's text in the layout of the engine's example, with the line ending of its first line; nothing if it
/// is that already. A real gets six decimals only where that is exactly the same number, and otherwise keeps its
/// spelling. Needs a document without errors. `changes` is set to the edits, at most one for each line.
std::optional<std::string> tidy(const Document& document, unsigned jobs = 1, std::vector<Change>* changes = nullptr);

}  // namespace neurosis
