#pragma once

#include <functional>
#include <string>

namespace datfuzz {

/// Offers ever simpler texts to `stillFails`, and goes on from each that it takes. A valid model stays valid, and a
/// broken one gains no errors.
void reduceText(std::string text, const std::function<bool(const std::string&)>& stillFails,
                const std::function<bool()>& hasTime);

/// Offers ever smaller pieces of `size()` things to `remove(first, last)`. Trying the ends first makes it a binary
/// search where only the amount matters.
void removePieces(const std::function<std::size_t()>& size,
                  const std::function<bool(std::size_t, std::size_t)>& remove);

}  // namespace datfuzz
