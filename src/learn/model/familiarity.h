#pragma once

#include <optional>

#include "learn/learners/scaling.h"
#include "learn/model/pool.h"

namespace saccade {

/// Tells cases that are like a pool's from those that are not, of which its model can know nothing. A case is
/// judged alone, by its Mahalanobis distance from the pool's mean:
///   sqrt(z' (C + r I)^-1 z / d),   z the standardised row, C the pool's correlations, r a ridge.
/// So it also sees usual values in an unusual combination, and it holds no case's features.
class Familiarity {
 public:
  /// The limit follows from how far the pool's own groups lie from the other groups. Requires a case. It goes
  /// by the `leading` columns, or by all if that is 0.
  Familiarity(const Pool& pool, std::size_t leading);
  /// Nothing if the weights hold none.
  static std::optional<Familiarity> load(const Weights& weights);
  void save(Weights& weights) const;

  /// `row` is prepared as the pool's were.
  [[nodiscard]] bool knows(std::span<const float> row) const;

 private:
  Familiarity() = default;
  [[nodiscard]] std::vector<float> standardised(std::span<const float> row) const;

  Scaling scaling_;
  std::vector<float> whitening_;  ///< The lower triangle of L^-1 by rows, where L L' = C + r I.
  float limit_ = 0;
};

}  // namespace saccade
