#include "learn/model/preparation.h"
#include "learn/kernels/compress.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

namespace saccade {

namespace {

template <typename AnyRows>
Preparation chosen_for(const AnyRows& pool, ScalingKind kind) {
  const Scaling none = Scaling::none(pool.width());
  if (kind == ScalingKind::none) return {none, false, none};
  if (kind == ScalingKind::standard) return {Scaling::standardising(pool), false, none};
  Preparation preparation{Scaling::robust(pool), true, none};
  preparation.second = Scaling::standardising(preparation.apply(pool));
  return preparation;
}

float bounded(float value) {
  constexpr float kFarthest = 1e15F;  // squared distances must stay finite
  return std::isnan(value) ? 0 : std::min(std::max(value, -kFarthest), kFarthest);
}

}  // namespace

Preparation Preparation::choose(const Rows& pool, ScalingKind kind) { return chosen_for(pool, kind); }

Preparation Preparation::choose(const SparseRows& pool, ScalingKind kind) { return chosen_for(pool, kind); }

Preparation Preparation::load(const Weights& weights) {
  return {Scaling::load(weights, "first"), weights.number("compressed") != 0,
          Scaling::load(weights, "second"), weights.part(kCalibration)};
}

void Preparation::save(Weights& weights) const {
  first.save(weights, "first");
  weights.put("compressed", compressed ? 1.F : 0.F);
  second.save(weights, "second");
  weights.put_part(kCalibration, calibration);
}

Rows Preparation::apply(Rows rows) const {
  const std::size_t grain = 1 + 30'000 / (1 + rows.width());
  tbb::parallel_for(tbb::blocked_range<std::size_t>(0, rows.size(), grain), [&](const auto& range) {
    for (std::size_t i = range.begin(); i < range.end(); ++i) {
      first.apply(rows[i], rows[i]);
      std::ranges::transform(rows[i], rows[i].begin(), [](float value) { return bounded(value); });
      if (compressed) apply_asinh(rows[i]);
      second.apply(rows[i], rows[i]);
    }
  });
  return rows;
}

SparseRows Preparation::apply(SparseRows rows) const {
  if (rows.width() != first.gain.size() || rows.width() != second.gain.size())
    throw std::invalid_argument("row of the wrong width");
  rows.transform([&](std::size_t column, float value) {
    value = bounded(first.of(column, value));
    if (compressed) apply_asinh({&value, 1});
    return second.of(column, value);
  });
  return rows;
}

}  // namespace saccade
