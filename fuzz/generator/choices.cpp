#include "generator/choices.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace neurosis::generator {
namespace {

/// SplitMix64 (Steele, Lea and Flood, 2014).
std::uint64_t nextRandom(std::uint64_t& state) {
  state += 0x9E3779B97F4A7C15;
  std::uint64_t value = state;
  value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
  value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
  return value ^ (value >> 31);
}

}  // namespace

Choices Choices::fromSeed(std::uint64_t seed, std::uint64_t stream) {
  std::uint64_t mixed = nextRandom(seed) ^ stream;
  Choices choices;
  choices.state_ = nextRandom(mixed);
  return choices;
}

Choices Choices::fromBytes(std::span<const std::uint8_t> bytes) {
  Choices choices;
  choices.bytes_ = bytes;
  return choices;
}

std::uint64_t Choices::draw(std::uint64_t largest) {
  if (state_) {
    return nextRandom(*state_);
  }
  std::uint64_t value = 0;
  for (; largest > 0 && !bytes_.empty(); largest >>= 8) {
    value = value << 8 | bytes_.front();
    bytes_ = bytes_.subspan(1);
  }
  return value;
}

std::size_t Choices::below(std::size_t bound) {
  return bound <= 1 ? 0 : static_cast<std::size_t>(draw(bound - 1) % bound);
}

std::uint32_t Choices::bits() {
  return static_cast<std::uint32_t>(draw(std::numeric_limits<std::uint32_t>::max()));
}

std::size_t Choices::favouringFirst(std::size_t bound) {
  const std::size_t first = below(bound);
  return std::min(first, below(bound));
}

double Choices::magnitude(double low, double high) {
  return low * std::pow(high / low, fraction());
}

std::size_t Choices::position(std::size_t count) {
  const std::size_t where = below(4);
  if (where == 0 || count == 0) {
    return 0;
  }
  return where == 1 ? count - 1 : below(count);
}

}  // namespace neurosis::generator
