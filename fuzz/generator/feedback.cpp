#include "generator/feedback.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace neurosis::generator {
namespace {

/// A fuzzer does not show its tables. But all that it can do to no bytes at all is to add one byte, a run of one byte,
/// or an entry of those tables, and asking it costs far less than a run.
constexpr int mostQuestions = 40;

constexpr std::size_t byteValues = 256;

/// By the byte that was expected. Global, since the target's hooks have no argument for it.
std::array<std::optional<char>, byteValues> lastComparedWith;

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

void noteComparedByte(std::uint64_t expected, std::uint64_t actual) {
  if ((expected | actual) < lastComparedWith.size()) {
    lastComparedWith[expected] = static_cast<char>(actual);
  }
}

bool meetComparedByte(std::string& name, Choices& choices) {
  // The last place of each byte, counting from a place at random so that each of a repeated byte's gets its turn.
  std::array<std::optional<std::size_t>, byteValues> places{};
  for (std::size_t step = 0, start = choices.below(name.size() + 1); step <= name.size(); ++step) {
    const std::size_t place = (start + step) % (name.size() + 1);
    places[static_cast<std::uint8_t>(name[place])] = place;
  }
  std::size_t candidates = 0;
  std::pair<std::size_t, char> chosen;
  for (std::size_t expected = '!'; expected < byteValues; ++expected) {
    const std::optional<char> actual = lastComparedWith[expected];
    const auto place = actual ? places[static_cast<std::uint8_t>(*actual)] : std::nullopt;
    if (place && actual != static_cast<char>(expected) && choices.below(++candidates) == 0) {
      chosen = {*place, static_cast<char>(expected)};
    }
  }
  if (candidates > 0) {
    name.replace(chosen.first, 1, 1, chosen.second);
  }
  return candidates > 0;
}

}  // namespace neurosis::generator
