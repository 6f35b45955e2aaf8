#include "system/process.hpp"

#include <gtest/gtest.h>

namespace neurosis::system {
namespace {

TEST(Process, NoFullPipeStopsEitherSide) {
  Process process({{"sh", "-c", "head -c 1000000 /dev/zero >&2; cat; exit $STATUS"}, {"STATUS=3"}});
  const std::string input(std::size_t{1} << 20, 'x');
  process.write(input);
  EXPECT_EQ(process.finish().code, 3);
  EXPECT_EQ(process.output, input);
  EXPECT_LT(process.errors.size(), 600000U);
}

TEST(Process, AProgramThatIsNotThereIsAnError) {
  EXPECT_THROW(Process({{"no such program"}}), std::system_error);
}

}  // namespace
}  // namespace neurosis::system
