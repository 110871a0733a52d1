#include "base/delta.h"

#include <gtest/gtest.h>
#include <random>

namespace saccade {
namespace {

TEST(Delta, IsSmallAndGivesTheBytesBackOnlyWithItsBase) {
  std::string base(3'000'000, 0);
  std::ranges::generate(base,
                        [random = std::minstd_rand(1)]() mutable { return static_cast<char>(random()); });
  const std::string bytes = "new" + base.substr(2'000'000) + base.substr(0, 1'500'000);
  const std::string delta = delta_of(bytes, base);
  EXPECT_LT(delta.size(), 10'000);
  EXPECT_TRUE(with_delta(base, delta) == bytes);
  EXPECT_THROW((void)with_delta(base, delta.substr(0, delta.size() - 1)), std::runtime_error);
  base[2'500'000] ^= 1;
  EXPECT_THROW((void)with_delta(base, delta), std::runtime_error);
}

}  // namespace
}  // namespace saccade
