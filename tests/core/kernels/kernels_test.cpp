#include <hwy/targets.h>

#include <algorithm>

#include "core/kernels/distances.h"
#include "core/kernels/rescale.h"
#include "core/random.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

/// Runs each test on every instruction set that this processor has.
class Kernels : public testing::TestWithParam<std::int64_t> {
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

INSTANTIATE_TEST_SUITE_P(Each, Kernels, testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& target) { return hwy::TargetName(target.param); });

TEST_P(Kernels, NearestPointsAreThoseOfAPlainSortTiesIncluded) {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    Rows points(random.between(1, 9), random.between(1, 200));
    std::vector<float> query(points.width());
    for (float& value : query) value = static_cast<float>(random.between(-3, 3));
    std::vector<std::pair<float, std::uint32_t>> sorted;
    for (std::uint32_t i = 0; i < points.size(); ++i) {
      float sum = 0;
      for (std::size_t j = 0; j < query.size(); ++j) {
        points[i][j] = static_cast<float>(random.between(-3, 3));
        sum += (points[i][j] - query[j]) * (points[i][j] - query[j]);
      }
      sorted.emplace_back(sum, i);
    }
    std::ranges::sort(sorted);
    std::vector<Neighbour> nearest(1 + random.below(points.size()));
    PointSet(points).find_nearest(query, nearest);
    for (std::size_t i = 0; i < nearest.size(); ++i) {
      ASSERT_EQ(std::pair(nearest[i].squared_distance, nearest[i].index), sorted[i]);
    }
  }
}

TEST_P(Kernels, RescalingInterpolatesAndSaturatesAtAnyLength) {
  for (const std::size_t length : {1, 7, 64, 101}) {
    std::vector<std::uint8_t> bytes(length), result(length);
    for (std::size_t i = 0; i < length; ++i) bytes[i] = 2 * i + 20;
    const std::vector<float> one(length, 1), five(length, 5), low(length, -80), zero(length, 0);
    rescale_between(bytes, {one, low}, {five, zero}, 0.25F, result);
    for (std::size_t i = 0; i < length; ++i) ASSERT_EQ(result[i], std::clamp(2 * bytes[i] - 60, 0, 255));
  }
}

}  // namespace
}  // namespace saccade
