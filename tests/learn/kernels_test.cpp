#include <hwy/targets.h>

#include <algorithm>
#include <numeric>

#include "base/random.h"
#include "learn/kernels/compress.h"
#include "learn/kernels/distances.h"
#include "learn/kernels/kernel_sums.h"
#include "learn/kernels/pair_search.h"
#include "learn/kernels/rescale.h"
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

TEST_P(Kernels, KernelSumsAndRowsAreThoseOfPlainLoopsNearAndFarFromTheOrigin) {
  Random random(1);
  Rows rows(5, 150);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (float& value : rows[i]) value = random.normal() + (i % 3 == 0 ? 30.F : 0.F);
  }
  std::vector<std::uint32_t> centres(20);
  std::iota(centres.begin(), centres.end(), 0);
  const std::vector<double> heights(centres.begin(), centres.end());
  for (const Kernel kernel : {Kernel{0.3F}, Kernel{0}}) {
    const auto plain = [&](std::size_t i, std::size_t j) {
      return kernel.is_linear() ? std::inner_product(rows[i].begin(), rows[i].end(), rows[j].begin(), 0.0)
                                : std::exp(-0.3 * squared_distance(rows[i], rows[j]));
    };
    std::vector<double> sums(rows.size(), 1);
    std::vector<float> tile(kTile * 192);
    KernelSum(kernel, rows, centres, heights).add_to(PointSet(rows), sums);
    kernel_rows(kernel, PointSet(rows), rows, std::span(centres).subspan(1, 2), tile);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      double sum = 1;
      for (const std::uint32_t j : centres) sum += heights[j] * plain(i, j);
      ASSERT_NEAR(sums[i], sum, 1e-4 * (10 + std::abs(sum)));
      ASSERT_NEAR(tile[192 + i], plain(i, 2), 1e-5 * (10 + std::abs(plain(i, 2))));
    }
  }
}

TEST_P(Kernels, SumsOverSparseCentresAreThoseOfPlainLoopsWhateverTheUsualRow) {
  Random random(1);
  for (const float usual : {0.F, -0.3F, 4096.F}) {
    Rows rows(100, std::vector<float>(std::size_t{100} * 300, usual));
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (std::size_t k = 0; k < i % 7; ++k)
        rows[i][random.below(100)] += random.normal() * (i % 10 == 0 ? 30.F : 1.F);
    }
    const std::vector<std::uint32_t> centres = places_from(0, 250);
    ASSERT_TRUE(SparseRows::of(rows, centres));
    std::vector<double> heights(centres.size()), sums(rows.size());
    for (double& height : heights) height = random.normal();
    KernelSum({0.2F}, rows, centres, heights).add_to(PointSet(rows), sums);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      double sum = 0;
      for (const std::uint32_t j : centres)
        sum += heights[j] * std::exp(-0.2 * squared_distance(rows[i], rows[j]));
      ASSERT_NEAR(sums[i], sum, 1e-4) << usual;
    }
  }
}

TEST_P(Kernels, AsinhIsTheLibrarysWhereverAValueStands) {
  std::vector<float> values{0};
  for (int power = -30; power <= 15; ++power) values.push_back(std::pow(-9.7F, static_cast<float>(power)));
  std::vector<float> together = values;
  apply_asinh(together);
  for (std::size_t i = 0; i < values.size(); ++i) {
    EXPECT_FLOAT_EQ(together[i], std::asinh(values[i]));
    apply_asinh({&values[i], 1});
    EXPECT_EQ(values[i], together[i]);
  }
}

TEST_P(Kernels, PairSearchRespectsBarsAndWeighsCurvature) {
  std::vector<float> g(128, 0), row(128, 0), bar(128, 0);
  const std::vector<float> ones(128, 1);
  std::tie(g[3], g[70], g[101], g[9], g[127], bar[3], bar[9], row[101]) =
      std::tuple(9, 5, -1, -9, -2, INFINITY, INFINITY, 0.9F);
  EXPECT_EQ(update_and_find_highest(g, 0, row, row, bar).index, 70);
  const Choice partner = find_partner(g, 5, 1, row, ones, bar);
  EXPECT_EQ(partner.index, 101);
  EXPECT_EQ(partner.value, -2);
}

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
