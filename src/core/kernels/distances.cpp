#include "core/kernels/distances.h"

#include <algorithm>
#include <array>
#include <limits>
#include <stdexcept>

// Highway compiles this file once for each instruction set and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/distances.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace saccade::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t kBlock = 64;

HWY_INLINE void insert(Neighbour found, std::span<Neighbour> nearest) {
  std::size_t slot = nearest.size() - 1;
  for (; slot > 0 && nearest[slot - 1].squared_distance > found.squared_distance; --slot) {
    nearest[slot] = nearest[slot - 1];
  }
  nearest[slot] = found;
}

void search_blocks(std::span<const float> blocks, std::span<const float> query,
                   std::span<Neighbour> nearest) {
  const hn::CappedTag<float, kBlock / 4> d;
  const std::size_t lanes = hn::Lanes(d);
  const std::size_t width = query.size();
  std::array<float, kBlock> sums{};
  for (std::size_t first = 0; first * width < blocks.size(); first += kBlock) {
    // Four independent sums hide the latency of the multiply-add.
    for (std::size_t part = 0; part < kBlock; part += 4 * lanes) {
      auto sum0 = hn::Zero(d), sum1 = sum0, sum2 = sum0, sum3 = sum0;
      const float* column = blocks.data() + first * width + part;
      for (std::size_t j = 0; j < width; ++j, column += kBlock) {
        const auto q = hn::Set(d, query[j]);
        const auto gap0 = hn::Sub(q, hn::LoadU(d, column));
        const auto gap1 = hn::Sub(q, hn::LoadU(d, column + lanes));
        const auto gap2 = hn::Sub(q, hn::LoadU(d, column + 2 * lanes));
        const auto gap3 = hn::Sub(q, hn::LoadU(d, column + 3 * lanes));
        sum0 = hn::MulAdd(gap0, gap0, sum0);
        sum1 = hn::MulAdd(gap1, gap1, sum1);
        sum2 = hn::MulAdd(gap2, gap2, sum2);
        sum3 = hn::MulAdd(gap3, gap3, sum3);
      }
      // Most points are farther than the current k-th; they are dismissed without leaving the registers.
      const auto least = hn::Min(hn::Min(sum0, sum1), hn::Min(sum2, sum3));
      if (hn::AllFalse(d, hn::Lt(least, hn::Set(d, nearest.back().squared_distance)))) continue;
      hn::StoreU(sum0, d, sums.data());
      hn::StoreU(sum1, d, sums.data() + lanes);
      hn::StoreU(sum2, d, sums.data() + 2 * lanes);
      hn::StoreU(sum3, d, sums.data() + 3 * lanes);
      for (std::size_t i = 0; i < 4 * lanes; ++i) {
        if (sums[i] < nearest.back().squared_distance) {
          insert({sums[i], static_cast<std::uint32_t>(first + part + i)}, nearest);
        }
      }
    }
  }
}

}  // namespace saccade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace saccade {

HWY_EXPORT(search_blocks);

constexpr float kInfinity = std::numeric_limits<float>::infinity();

PointSet::PointSet(const Rows& points) : size_(points.size()), width_(points.width()) {
  constexpr std::size_t block = HWY_NAMESPACE::kBlock;
  blocks_.assign((size_ + block - 1) / block * block * width_, kInfinity);  // padding is never nearest
  for (std::size_t i = 0; i < size_; ++i) {
    for (std::size_t j = 0; j < width_; ++j)
      blocks_[(i / block * width_ + j) * block + i % block] = points[i][j];
  }
}

void PointSet::find_nearest(std::span<const float> query, std::span<Neighbour> nearest) const {
  if (query.size() != width_ || nearest.empty() || nearest.size() > size_) {
    throw std::invalid_argument("query does not fit the point set");
  }
  std::fill(nearest.begin(), nearest.end(), Neighbour{kInfinity, 0});
  HWY_DYNAMIC_DISPATCH(search_blocks)(blocks_, query, nearest);
}

}  // namespace saccade
#endif
