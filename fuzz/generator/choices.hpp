#pragma once

#include <cstdint>
#include <iterator>
#include <optional>
#include <span>

namespace neurosis::generator {

/// The only source of variety in the generator. A smaller choice gives a simpler result, and a supply that has run out
/// gives zeros, so shrinking the supply shrinks what is made from it.
///
/// Draw at most once in an expression: compilers evaluate arguments in different orders.
class Choices {
 public:
  /// An endless supply. Each `stream` of a seed is independent of the others.
  static Choices fromSeed(std::uint64_t seed, std::uint64_t stream = 0);
  /// From libFuzzer's input or a RapidCheck container, which must outlive the result.
  static Choices fromBytes(std::span<const std::uint8_t> bytes);

  /// From 0 up to, not including, `bound`. 0 if `bound` is.
  std::size_t below(std::size_t bound);
  std::uint32_t bits();

  /// From `low` to `high`, both included.
  int between(int low, int high) { return low + static_cast<int>(below(static_cast<std::size_t>(high - low) + 1)); }

  /// False is the simpler answer.
  bool oneIn(std::size_t times) { return below(times) == times - 1; }

  /// List the simplest option first.
  template <typename Options>
  auto pick(const Options& options) {
    return options[below(std::size(options))];
  }

  /// Below `bound`, for a list that starts with its most useful entries: the minimum of two draws favours them.
  std::size_t favouringFirst(std::size_t bound);

  /// From 0 up to, not including, 1.
  double fraction() { return bits() / 4294967296.0; }
  /// From `low` up to `high`, with each order of magnitude as likely.
  double magnitude(double low, double high);

  /// A position among `count` records. The ends are likelier, since mistakes in loops show there.
  std::size_t position(std::size_t count);

 private:
  std::uint64_t draw(std::uint64_t largest);

  std::optional<std::uint64_t> state_;
  std::span<const std::uint8_t> bytes_;
};

}  // namespace neurosis::generator
