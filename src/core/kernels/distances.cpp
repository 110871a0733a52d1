#include "core/kernels/distances.h"

#include <algorithm>
#include <array>
#include <bit>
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

constexpr std::size_t kBlock = PointSet::kBlock;

HWY_INLINE void insert(Neighbour found, std::span<Neighbour> nearest) {
  std::size_t slot = nearest.size() - 1;
  for (; slot > 0 && nearest[slot - 1].squared_distance > found.squared_distance; --slot) {
    nearest[slot] = nearest[slot - 1];
  }
  nearest[slot] = found;
}

/// Inserts those of the points from `first` on whose `sums` beat the current k-th.
template <typename D>
HWY_INLINE void offer(D d, hn::Vec<D> sums, std::size_t first, std::span<Neighbour> nearest) {
  std::uint64_t closer = 0;
  hn::StoreMaskBits(d, hn::Lt(sums, hn::Set(d, nearest.back().squared_distance)),
                    reinterpret_cast<std::uint8_t*>(&closer));
  std::array<float, kBlock / 4> lanes;
  hn::StoreU(sums, d, lanes.data());
  for (; closer != 0; closer &= closer - 1) {
    const int lane = std::countr_zero(closer);
    if (lanes[lane] < nearest.back().squared_distance)
      insert({lanes[lane], static_cast<std::uint32_t>(first + lane)}, nearest);
  }
}

void search_blocks(std::span<const PointSet::Column> columns, std::span<const float> query,
                   std::span<Neighbour> nearest) {
  const hn::CappedTag<float, kBlock / 4> d;
  const std::size_t lanes = hn::Lanes(d);
  const std::size_t width = query.size();

  for (std::size_t first = 0; first / kBlock * width < columns.size(); first += kBlock) {
    const PointSet::Column* block = &columns[first / kBlock * width];
    // Four independent sums hide the latency of the multiply-add.
    for (std::size_t part = 0; part < kBlock; part += 4 * lanes) {
      auto sum0 = hn::Zero(d), sum1 = sum0, sum2 = sum0, sum3 = sum0;
      for (std::size_t j = 0; j < width; ++j) {
        const float* column = block[j].values.data() + part;
        const auto q = hn::Set(d, query[j]);
        const auto gap0 = hn::Sub(q, hn::Load(d, column));
        const auto gap1 = hn::Sub(q, hn::Load(d, column + lanes));
        const auto gap2 = hn::Sub(q, hn::Load(d, column + 2 * lanes));
        const auto gap3 = hn::Sub(q, hn::Load(d, column + 3 * lanes));
        sum0 = hn::MulAdd(gap0, gap0, sum0);
        sum1 = hn::MulAdd(gap1, gap1, sum1);
        sum2 = hn::MulAdd(gap2, gap2, sum2);
        sum3 = hn::MulAdd(gap3, gap3, sum3);
      }
      // Most points are farther than the current k-th; they are dismissed without leaving the registers.
      const auto least = hn::Min(hn::Min(sum0, sum1), hn::Min(sum2, sum3));
      if (hn::AllFalse(d, hn::Lt(least, hn::Set(d, nearest.back().squared_distance)))) continue;
      offer(d, sum0, first + part, nearest);
      offer(d, sum1, first + part + lanes, nearest);
      offer(d, sum2, first + part + 2 * lanes, nearest);
      offer(d, sum3, first + part + 3 * lanes, nearest);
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
  Column padding{};
  padding.values.fill(kInfinity);  // never nearest
  columns_.assign((size_ + kBlock - 1) / kBlock * width_, padding);
  for (std::size_t i = 0; i < size_; ++i) {
    for (std::size_t j = 0; j < width_; ++j)
      columns_[i / kBlock * width_ + j].values[i % kBlock] = points[i][j];
  }
}

void PointSet::find_nearest(std::span<const float> query, std::span<Neighbour> nearest, float bound) const {
  if (query.size() != width_ || nearest.empty() || nearest.size() > size_) {
    throw std::invalid_argument("query does not fit the point set");
  }
  std::fill(nearest.begin(), nearest.end(), Neighbour{bound, 0});
  HWY_DYNAMIC_DISPATCH(search_blocks)(columns_, query, nearest);
}

}  // namespace saccade
#endif
