// What a loader owes a text, going by the engine author's description rather than by our stricter, wider grammar.
#pragma once

#include <cstdint>
#include <string_view>

#include "neurosis/reader.hpp"

namespace neurosis::generator {

enum class Expectation : std::uint8_t { Accept, Reject, Either };

constexpr std::string_view nameOf(Expectation expectation) {
  return std::array{"accept", "reject", "either"}[static_cast<std::size_t>(expectation)];
}

struct Label {
  Expectation expectation;
  /// One of a few fixed phrases, so that texts can be grouped by it.
  std::string_view reason;
};

/// `Accept` for a modest model written like the description's example, with plain images. `Reject` where no way of
/// reading gives a whole model. `Either` for all else, valid or not.
Label labelOf(const Document& document, bool plainImages = true);

/// The most textures that a model labelled `Accept` has. Their names are the first so many of `plainName`.
inline constexpr std::size_t mostPlainTextures = 4;

}  // namespace neurosis::generator
