#include "learn/model/preparation.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

namespace saccade {

Preparation Preparation::choose(const Rows& pool, ScalingKind kind) {
  const Scaling none = Scaling::none(pool.width());
  if (kind == ScalingKind::none) return {none, false, none};
  if (kind == ScalingKind::standard) return {Scaling::standardising(pool), false, none};
  Preparation preparation{Scaling::robust(pool), true, none};
  preparation.second = Scaling::standardising(preparation.apply(pool));
  return preparation;
}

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
  constexpr float kFarthest = 1e15F;  // squared distances must stay finite
  tbb::parallel_for(tbb::blocked_range<std::size_t>(0, rows.size(), 1024), [&](const auto& range) {
    for (std::size_t i = range.begin(); i < range.end(); ++i) {
      first.apply(rows[i], rows[i]);
      for (float& value : rows[i]) {
        value = std::isnan(value) ? 0 : std::clamp(value, -kFarthest, kFarthest);
        if (compressed) value = std::asinh(value);
      }
      second.apply(rows[i], rows[i]);
    }
  });
  return rows;
}

}  // namespace saccade
