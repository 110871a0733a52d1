#include "learn/kernels/distances.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <stdexcept>

// Highway compiles this file once for each instruction set and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/kernels/distances.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <cmath>
#include <tuple>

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

using Lanes = hn::CappedTag<float, kBlock / 4>;
using Sums = hn::Vec<Lanes>;

/// Squared distances to four vectors of points, from `part` on. Four independent sums hide the latency of the
/// multiply-add.
HWY_INLINE void add_squares(const PointSet::Column* block, std::size_t part, std::span<const float> query,
                            Sums& sum0, Sums& sum1, Sums& sum2, Sums& sum3) {
  const Lanes d;
  const std::size_t lanes = hn::Lanes(d);
  for (std::size_t j = 0; j < query.size(); ++j) {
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
}

void measure_blocks(std::span<const PointSet::Column> columns, std::span<const float> query,
                    std::span<float> distances) {
  const Lanes d;
  const std::size_t lanes = hn::Lanes(d);
  for (std::size_t first = 0; first < distances.size(); first += 4 * lanes) {
    auto sum0 = hn::Zero(d), sum1 = sum0, sum2 = sum0, sum3 = sum0;
    add_squares(&columns[first / kBlock * query.size()], first % kBlock, query, sum0, sum1, sum2, sum3);
    hn::StoreU(sum0, d, &distances[first]);
    hn::StoreU(sum1, d, &distances[first + lanes]);
    hn::StoreU(sum2, d, &distances[first + 2 * lanes]);
    hn::StoreU(sum3, d, &distances[first + 3 * lanes]);
  }
}

void search_blocks(std::span<const PointSet::Column> columns, std::span<const float> query,
                   std::span<Neighbour> nearest) {
  const Lanes d;
  const std::size_t lanes = hn::Lanes(d);
  const std::size_t padded = columns.size() / query.size() * kBlock;
  for (std::size_t first = 0; first < padded; first += 4 * lanes) {
    auto sum0 = hn::Zero(d), sum1 = sum0, sum2 = sum0, sum3 = sum0;
    add_squares(&columns[first / kBlock * query.size()], first % kBlock, query, sum0, sum1, sum2, sum3);
    // Most points are farther than the current k-th; they are dismissed without leaving the registers.
    const auto least = hn::Min(hn::Min(sum0, sum1), hn::Min(sum2, sum3));
    if (hn::AllFalse(d, hn::Lt(least, hn::Set(d, nearest.back().squared_distance)))) continue;
    offer(d, sum0, first, nearest);
    offer(d, sum1, first + lanes, nearest);
    offer(d, sum2, first + 2 * lanes, nearest);
    offer(d, sum3, first + 3 * lanes, nearest);
  }
}

/// How many of the values are under `bar`. They must fill whole vectors. Counting takes no branch, so for a
/// few dozen values it is quicker than sorting.
HWY_INLINE std::size_t count_under(std::span<const float> values, float bar) {
  const Lanes d;
  std::size_t count = 0;
  for (std::size_t i = 0; i < values.size(); i += hn::Lanes(d))
    count += hn::CountTrue(d, hn::Lt(hn::LoadU(d, &values[i]), hn::Set(d, bar)));
  return count;
}

/// Points that may be among the nearest. Of equals, the earlier has the lower index.
struct Contenders {
  std::vector<float> distances;
  std::vector<std::uint32_t> indices;
  std::vector<std::uint32_t> ties;  ///< For each rank, how many have taken it.
  std::size_t count = 0;

  /// Fills `nearest` with the closest of them, and keeps only those.
  void rank_into(std::span<Neighbour> nearest) {
    const std::size_t padded = (count + kBlock / 4 - 1) / (kBlock / 4) * (kBlock / 4);
    std::fill(&distances[count], &distances[padded], INFINITY);
    ties.assign(count, 0);
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t rank = count_under(std::span(distances).first(padded), distances[i]);
      if (const std::size_t slot = rank + ties[rank]++; slot < nearest.size())
        nearest[slot] = {distances[i], indices[i]};
    }
    count = nearest.size();
    for (std::size_t i = 0; i < count; ++i)
      std::tie(distances[i], indices[i]) = std::tie(nearest[i].squared_distance, nearest[i].index);
  }
};

/// For many neighbours, insertions cost more than distances. The points are dealt into 1.5 k buckets or more;
/// the k-th least of the buckets' minima bounds the k-th neighbour, and lets few others through.
void select_nearest(std::span<const float> distances, std::span<Neighbour> nearest) {
  const Lanes d;
  const std::size_t lanes = hn::Lanes(d);
  const std::size_t buckets = (nearest.size() * 3 / 2 + kBlock / 4 - 1) / (kBlock / 4) * (kBlock / 4);
  thread_local std::vector<float> own_minima;
  thread_local Contenders own_contenders;
  std::vector<float>& minima = own_minima;
  minima.resize(buckets);
  for (std::size_t bucket = 0; bucket < buckets; bucket += lanes) {
    auto least = hn::LoadU(d, &distances[bucket]);
    for (std::size_t i = bucket + buckets; i < distances.size(); i += buckets)
      least = hn::Min(least, hn::LoadU(d, &distances[i]));
    hn::StoreU(least, d, &minima[bucket]);
  }
  float bound = 0;
  for (const float least : minima)
    bound = std::max(bound, count_under(minima, least) < nearest.size() ? least : 0);

  Contenders& found = own_contenders;
  found.distances.resize(2 * buckets + kBlock);
  found.indices.resize(found.distances.size());
  found.count = 0;
  for (std::size_t first = 0; first < distances.size(); first += lanes) {
    std::uint64_t within = 0;
    hn::StoreMaskBits(d, hn::Le(hn::LoadU(d, &distances[first]), hn::Set(d, bound)),
                      reinterpret_cast<std::uint8_t*>(&within));
    for (; within != 0; within &= within - 1, ++found.count) {
      found.indices[found.count] = static_cast<std::uint32_t>(first + std::countr_zero(within));
      found.distances[found.count] = distances[found.indices[found.count]];
    }
    if (found.count < 2 * buckets) continue;
    found.rank_into(nearest);
    bound = std::nextafter(nearest.back().squared_distance, -1.F);
  }
  found.rank_into(nearest);
}

}  // namespace saccade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace saccade {

HWY_EXPORT(measure_blocks);
HWY_EXPORT(search_blocks);
HWY_EXPORT(select_nearest);

constexpr float kInfinity = std::numeric_limits<float>::infinity();

PointSet::PointSet(const Rows& points) : PointSet(points, places_from(0, points.size())) {}

PointSet::PointSet(const Rows& points, std::span<const std::uint32_t> places) : width_(points.width()) {
  columns_.reserve((places.size() + kBlock - 1) / kBlock * width_);
  for (; places.size() >= kBlock; places = places.subspan(kBlock), size_ += kBlock) {
    std::array<const float*, kBlock> rows{};
    for (std::size_t i = 0; i < kBlock; ++i) rows[i] = points[places[i]].data();
    for (std::size_t j = 0; j < width_; ++j) {
      Column& column = columns_.emplace_back();
      for (std::size_t i = 0; i < kBlock; ++i) column.values[i] = rows[i][j];
    }
  }
  for (const std::uint32_t place : places) append(points[place]);
}

void PointSet::append(std::span<const float> point) {
  if (point.size() != width_) throw std::invalid_argument("point of the wrong width");
  if (size_ % kBlock == 0) {
    Column padding{};
    padding.values.fill(kInfinity);  // never nearest
    columns_.insert(columns_.end(), width_, padding);
  }
  Column* const last = &columns_[size_ / kBlock * width_];
  for (std::size_t j = 0; j < point.size(); ++j) last[j].values[size_ % kBlock] = point[j];
  ++size_;
}

void PointSet::measure(std::span<const float> query, std::vector<float>& distances) const {
  if (query.size() != width_) throw std::invalid_argument("query does not fit the point set");
  distances.resize(blocks() * kBlock);
  HWY_DYNAMIC_DISPATCH(measure_blocks)(columns_, query, distances);
}

void PointSet::find_nearest(std::span<const float> query, std::span<Neighbour> nearest, float bound) const {
  if (query.size() != width_ || nearest.empty() || nearest.size() > size_) {
    throw std::invalid_argument("query does not fit the point set");
  }
  if (bound == kInfinity && nearest.size() >= 8 && size_ >= 2 * nearest.size() + kBlock) {
    thread_local std::vector<float> distances;
    measure(query, distances);
    return HWY_DYNAMIC_DISPATCH(select_nearest)(distances, nearest);
  }
  std::fill(nearest.begin(), nearest.end(), Neighbour{bound, 0});
  HWY_DYNAMIC_DISPATCH(search_blocks)(columns_, query, nearest);
}

}  // namespace saccade
#endif
