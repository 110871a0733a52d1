#pragma once

#include <optional>

#include "core/learn/neighbour_lists.h"
#include "core/model/trainer.h"

namespace saccade {

/// What the learner makes of the pool, worked out only when a strategy asks.
class Opinion {
 public:
  explicit Opinion(const Trainer& trainer) : trainer_(trainer) {}

  /// For each of `places`, the probability of being suspect after learning from `examples`; or from a
  /// bootstrap that holds copies[i] of example i. From call to call, `examples` may only grow at its end.
  [[nodiscard]] std::vector<double> posteriors(std::span<const Example> examples,
                                               std::span<const std::uint32_t> places,
                                               std::span<const std::uint32_t> copies = {});

 private:
  const Trainer& trainer_;
  std::optional<NeighbourLists> lists_;  ///< kNN needs no refit.
  std::size_t listed_ = 0;
};

}  // namespace saccade
