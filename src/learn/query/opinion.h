#pragma once

#include <optional>

#include "learn/learners/neighbour_lists.h"
#include "learn/model/trainer.h"

namespace saccade {

/// What the learner makes of the pool, worked out only when a strategy asks.
class Opinion {
 public:
  explicit Opinion(const Trainer& trainer) : trainer_(trainer) {}

  /// For each of `places`, the probability of being suspect after learning from `examples`. From call to
  /// call, `examples` may only grow at its end.
  [[nodiscard]] std::vector<double> posteriors(std::span<const Example> examples,
                                               std::span<const std::uint32_t> places);
  /// The same for each bootstrap of them.
  [[nodiscard]] std::vector<CommitteeVotes> posteriors(std::span<const Example> examples,
                                                       std::span<const std::uint32_t> places,
                                                       const Bootstraps& bootstraps);

 private:
  /// Null unless the learner is kNN, which needs no refit.
  NeighbourLists* lists_for(std::span<const Example> examples);
  [[nodiscard]] std::vector<double> scores(const Fit& fit, std::span<const std::uint32_t> places) const;

  const Trainer& trainer_;
  std::optional<NeighbourLists> lists_;
  std::size_t listed_ = 0;
};

}  // namespace saccade
