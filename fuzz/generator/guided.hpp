// The mutator for fuzzers that coverage guides: libFuzzer and AFL++.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generator/choices.hpp"
#include "generator/fields.hpp"
#include "generator/input.hpp"

namespace neurosis::generator {

/// Larger inputs slow every run that descends from them, so few do.
inline constexpr std::size_t quickInputBytes = 2048;

class GuidedMutator {
 public:
  /// `engine` is null where the fuzzer does not lend its own mutations.
  GuidedMutator(ByteMutator engine, Choices& choices);

  /// A packed input of 1 to `maxSize` bytes, or nothing. Unless `withImages`, it is a model's text alone.
  std::optional<std::string> next(std::string_view parent, std::size_t maxSize, bool withImages, Choices& choices);

 private:
  std::optional<Input> nextPlanned(std::size_t maxSize, bool withImages, Choices& choices);
  Input vary(Input input, bool withImages, Choices& choices) const;

  ByteMutator engine_;
  /// Coverage does not lead from a small model to a large or odd one, so each planned input is handed over once.
  std::size_t firstSmall_;
  std::size_t smallTaken_ = 0;
  std::vector<std::size_t> largeOrder_;
  std::size_t largeTaken_ = 0;
  /// The lines that the inputs so far have earned for large ones.
  std::size_t credit_ = 0;
};

}  // namespace neurosis::generator
