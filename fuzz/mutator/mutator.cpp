// libFuzzer's hooks. Linking this file into a target is all it takes to use them.
#include <algorithm>
#include <cstdio>
#include <span>

#include "generator/feedback.hpp"
#include "generator/guided.hpp"
#include "generator/mutation.hpp"
#include "generator/unpack.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t maxSize);

namespace {

using namespace neurosis::generator;

/// Room for every planned model.
constexpr std::size_t roomForLargeModels = std::size_t{32} << 20;

std::string_view viewOf(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

/// On 0, libFuzzer asks again.
std::size_t deliver(const std::optional<std::string>& bytes, std::uint8_t* data, std::size_t maxSize) {
  if (!bytes || bytes->size() > maxSize) {
    return 0;
  }
  unpackAhead(*bytes);
  return std::ranges::copy(*bytes, data).out - data;
}

GuidedMutator startMutator(std::size_t maxSize, Choices& choices) {
  if (maxSize < roomForLargeModels / 4) {
    std::fprintf(stderr, "neurosis::mutator: -max_len=%zu rules out large models; pass -max_len=%zu\n", maxSize,
                 roomForLargeModels);
  }
  return {LLVMFuzzerMutate, choices};
}

}  // namespace

// libFuzzer passes on no comparison of single characters, as in `name[1] == 'q'`. With the options in mutator.flags,
// the linker sends the target's comparisons through here. Without them, these are never called.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker sets these names.
extern "C" {

[[gnu::weak]] void __real___sanitizer_cov_trace_const_cmp1(std::uint8_t, std::uint8_t);
[[gnu::weak]] void __real___sanitizer_cov_trace_const_cmp4(std::uint32_t, std::uint32_t);
[[gnu::weak]] void __real___sanitizer_cov_trace_switch(std::uint64_t, std::uint64_t*);

void __wrap___sanitizer_cov_trace_const_cmp1(std::uint8_t constant, std::uint8_t actual) {
  noteComparedByte(constant, actual);
  __real___sanitizer_cov_trace_const_cmp1(constant, actual);
}

void __wrap___sanitizer_cov_trace_const_cmp4(std::uint32_t constant, std::uint32_t actual) {
  noteComparedByte(constant, actual);
  __real___sanitizer_cov_trace_const_cmp4(constant, actual);
}

/// The table holds the number of cases, their width, and then the cases.
void __wrap___sanitizer_cov_trace_switch(std::uint64_t actual, std::uint64_t* table) {
  for (const std::uint64_t constant : std::span(table + 2, table[0])) {
    noteComparedByte(constant, actual);
  }
  __real___sanitizer_cov_trace_switch(actual, table);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

/// Raises libFuzzer's limit of 4,096 bytes. A `-max_len` on the command line comes later and wins, and so does a
/// target's own definition of this function.
extern "C" [[gnu::weak]] int LLVMFuzzerInitialize(int* argc, char*** argv) {
  static std::string flag = "-max_len=" + std::to_string(roomForLargeModels);
  static std::vector<char*> arguments(*argv, *argv + *argc + 1);
  arguments.insert(arguments.begin() + 1, flag.data());
  *argv = arguments.data();
  ++*argc;
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t maxSize,
                                               unsigned seed) {
  Choices choices = Choices::fromSeed(seed);
  static GuidedMutator mutator = startMutator(maxSize, choices);
  return deliver(mutator.next(viewOf(data, size), maxSize, targetUnpacks(), choices), data, maxSize);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* first, std::size_t firstSize,
                                                 const std::uint8_t* second, std::size_t secondSize, std::uint8_t* out,
                                                 std::size_t maxSize, unsigned seed) {
  Choices choices = Choices::fromSeed(seed);
  // libFuzzer asks for this every other time, which is far more often than it helps.
  if (!choices.oneIn(16) || firstSize + secondSize > 2 * quickInputBytes) {
    return 0;
  }
  Input input = unpack(viewOf(first, firstSize));
  Input other = unpack(viewOf(second, secondSize));
  input.text = crossOver(input.text, other.text, choices);
  input.images.merge(other.images);
  input.dropUnnamedImages();
  return deliver(pack(input), out, maxSize);
}
