#include <gtest/gtest.h>

#include "harness/target.hpp"

namespace neurosis {
namespace {

/// Any bytes are a recipe for the fuzz target, so it needs no corpus to be of use.
TEST(Space, AgreesWithTheQuadraticVersions) {
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    generator::Choices choices = generator::Choices::fromSeed(seed);
    EXPECT_NO_THROW(harness::spaceTarget.run(harness::spaceTarget.vary("", choices))) << "seed " << seed;
  }
}

}  // namespace
}  // namespace neurosis
