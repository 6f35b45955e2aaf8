// The hooks of an AFL++ custom mutator. AFL++ lends it no mutations, and runs its own beside it.
#include <cstdlib>

#include "generator/guided.hpp"

namespace {

using namespace neurosis::generator;

struct AflMutator {
  Choices choices;
  GuidedMutator mutator{nullptr, choices};
  /// The target is another process, so it cannot tell us that it unpacks its inputs.
  bool withImages = std::getenv("NEUROSIS_IMAGES") != nullptr;
  std::string last{};
};

}  // namespace

extern "C" void* afl_custom_init(void* /*afl*/, unsigned seed) {
  return new AflMutator{Choices::fromSeed(seed)};
}

extern "C" std::size_t afl_custom_fuzz(void* state, std::uint8_t* data, std::size_t size, std::uint8_t** out,
                                       std::uint8_t* /*other*/, std::size_t /*otherSize*/, std::size_t maxSize) {
  auto& [choices, mutator, withImages, last] = *static_cast<AflMutator*>(state);
  // AFL++ skips a result of no bytes.
  last = mutator.next({reinterpret_cast<const char*>(data), size}, maxSize, withImages, choices).value_or("");
  *out = reinterpret_cast<std::uint8_t*>(last.data());
  return last.size();
}

extern "C" void afl_custom_deinit(void* state) {
  delete static_cast<AflMutator*>(state);
}
