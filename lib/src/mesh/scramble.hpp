#pragma once

#include <cstdint>

namespace neurosis {

/// A hash whose upper half depends on every bit of the value. It also draws samples that are the same in every run.
constexpr std::uint64_t scrambled(std::uint64_t value) {
  constexpr std::uint64_t goldenRatio = 0x9E3779B97F4A7C15;
  value = (value + 1) * goldenRatio;
  return (value ^ value >> 32) * goldenRatio;
}

/// The `draw`th of a fixed series of positions below `size` that look random.
constexpr std::size_t drawnBelow(std::size_t size, std::uint64_t draw) {
  return static_cast<std::size_t>((scrambled(draw) >> 32) * size >> 32);
}

}  // namespace neurosis
