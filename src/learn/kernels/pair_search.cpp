#include "learn/kernels/pair_search.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/kernels/pair_search.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace saccade::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Lanes = hn::CappedTag<float, 16>;
using Vec = hn::Vec<Lanes>;

/// Places are floats, which are exact up to 2^24.
HWY_INLINE void keep_higher(Vec value, Vec place, Vec& best, Vec& best_place) {
  best_place = hn::IfThenElse(hn::Gt(value, best), place, best_place);
  best = hn::Max(value, best);
}

HWY_INLINE Choice highest_of(Vec best, Vec best_place) {
  const Lanes d;
  const Vec top = hn::MaxOfLanes(d, best);
  const float place = hn::GetLane(hn::MaxOfLanes(d, hn::IfThenElseZero(hn::Eq(best, top), best_place)));
  return {static_cast<std::size_t>(place), hn::GetLane(top)};
}

Choice update_pass(std::span<float> g, float step, std::span<const float> row_i, std::span<const float> row_j,
                   std::span<const float> rise_bar) {
  const Lanes d;
  const Vec stride = hn::Set(d, static_cast<float>(hn::Lanes(d)));
  Vec best = hn::Set(d, -INFINITY), best_place = hn::Zero(d), place = hn::Iota(d, 0);
  for (std::size_t k = 0; k < g.size(); k += hn::Lanes(d), place = hn::Add(place, stride)) {
    const Vec change = hn::Sub(hn::LoadU(d, &row_i[k]), hn::LoadU(d, &row_j[k]));
    const Vec updated = hn::NegMulAdd(hn::Set(d, step), change, hn::LoadU(d, &g[k]));
    hn::StoreU(updated, d, &g[k]);
    keep_higher(hn::Sub(updated, hn::LoadU(d, &rise_bar[k])), place, best, best_place);
  }
  return highest_of(best, best_place);
}

Choice partner_pass(std::span<const float> g, float g_i, float k_ii, std::span<const float> row_i,
                    std::span<const float> diagonal, std::span<const float> fall_bar) {
  const Lanes d;
  const Vec stride = hn::Set(d, static_cast<float>(hn::Lanes(d)));
  Vec best = hn::Zero(d), best_place = best, place = hn::Iota(d, 0), lowest = hn::Set(d, INFINITY);
  for (std::size_t k = 0; k < g.size(); k += hn::Lanes(d), place = hn::Add(place, stride)) {
    const Vec g_j = hn::Add(hn::LoadU(d, &g[k]), hn::LoadU(d, &fall_bar[k]));
    lowest = hn::Min(lowest, g_j);
    const Vec slope = hn::Max(hn::Sub(hn::Set(d, g_i), g_j), hn::Zero(d));
    const Vec curvature = hn::NegMulAdd(hn::Set(d, 2.F), hn::LoadU(d, &row_i[k]),
                                        hn::Add(hn::Set(d, k_ii), hn::LoadU(d, &diagonal[k])));
    keep_higher(hn::Div(hn::Mul(slope, slope), hn::Max(curvature, hn::Set(d, kLeastCurvature))), place, best,
                best_place);
  }
  return {highest_of(best, best_place).index, hn::GetLane(hn::MinOfLanes(d, lowest))};
}

}  // namespace saccade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace saccade {

HWY_EXPORT(update_pass);
HWY_EXPORT(partner_pass);

Choice update_and_find_highest(std::span<float> g, float step, std::span<const float> row_i,
                               std::span<const float> row_j, std::span<const float> rise_bar) {
  return HWY_DYNAMIC_DISPATCH(update_pass)(g, step, row_i, row_j, rise_bar);
}

Choice find_partner(std::span<const float> g, float g_i, float k_ii, std::span<const float> row_i,
                    std::span<const float> diagonal, std::span<const float> fall_bar) {
  return HWY_DYNAMIC_DISPATCH(partner_pass)(g, g_i, k_ii, row_i, diagonal, fall_bar);
}

}  // namespace saccade
#endif
