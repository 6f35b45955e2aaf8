// A fuzzer does not show its tables. But all that it can do to no bytes at all is to add one byte, a run of one byte,
// or an entry of those tables, and asking it costs far less than a run.
#include "generator/feedback.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace neurosis::generator {
namespace {

constexpr int mostQuestions = 40;

}  // namespace

std::optional<std::string> comparedWord(ByteMutator engine) {
  std::array<std::uint8_t, 64> bytes{};
  for (int question = 0; engine != nullptr && question < mostQuestions; ++question) {
    const auto* const first = bytes.data();
    const auto* const end = std::find(first, first + engine(bytes.data(), 0, bytes.size()), 0);
    const bool isText = std::all_of(first, end, [](std::uint8_t byte) { return byte > ' ' && byte <= '~'; });
    if (isText && std::count(first, end, *first) < end - first) {
      return std::string(first, end);
    }
  }
  return std::nullopt;
}

std::optional<std::int32_t> comparedInteger(ByteMutator engine) {
  // Smaller ones are mostly loop counters, and larger ones text or addresses.
  constexpr std::int64_t least = 12;
  constexpr std::int64_t most = 1 << 24;
  std::array<std::uint8_t, sizeof(std::int64_t)> bytes{};
  for (int question = 0; engine != nullptr && question < mostQuestions; ++question) {
    const std::size_t size = engine(bytes.data(), 0, bytes.size());
    std::int32_t narrow = 0;
    std::int64_t wide = 0;
    std::memcpy(&narrow, bytes.data(), sizeof narrow);
    std::memcpy(&wide, bytes.data(), sizeof wide);
    const std::int64_t value = size == sizeof narrow ? narrow : wide;
    if ((size == sizeof narrow || size == sizeof wide) && value > -most && value < most && std::abs(value) >= least) {
      return static_cast<std::int32_t>(value);
    }
  }
  return std::nullopt;
}

}  // namespace neurosis::generator
