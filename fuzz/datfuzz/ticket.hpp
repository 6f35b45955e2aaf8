#pragma once

#include <compare>
#include <cstdint>

namespace datfuzz {

enum class Series : std::uint8_t { Small, Large, Corpus, CorpusMutations, Words };

inline constexpr std::size_t seriesCount = 5;

/// Stands for one input. The same options make the same input of it again.
struct Ticket {
  Series series;
  std::uint64_t index;

  auto operator<=>(const Ticket&) const = default;
};

}  // namespace datfuzz
