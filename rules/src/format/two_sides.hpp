// A merge conflict whose markers were deleted, where the counts say what each side added.
#pragma once

#include "format/blocks.hpp"

namespace neurosis::rules {

/// `second` has the counts of the second side, and the document's own are those of the first. Nothing unless the
/// records are just those of the first side, followed in each section by those that the second added.
std::optional<Renumbering> joinSides(const Document& document, const Blocks& blocks,
                                     const PerSection<std::int64_t>& second);

}  // namespace neurosis::rules
