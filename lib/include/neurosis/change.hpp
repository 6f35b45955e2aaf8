// How one text became another.
#pragma once

#include <span>
#include <vector>

#include "neurosis/lines.hpp"

namespace neurosis {

/// A part of the old text, and the part of the new text that took its place. Either may be empty.
///
/// A list of changes is sorted and without overlap, and the two texts are the same outside it. No span starts or ends
/// between a CR and its LF.
struct Change {
  Span before;
  Span after;

  bool operator==(const Change&) const = default;
};

/// The changes from the text before `first` to the text after `second`, which was applied to the result of `first`.
std::vector<Change> compose(std::span<const Change> first, std::span<const Change> second);

}  // namespace neurosis
