#pragma once

#include "learn/query/strategy.h"

namespace saccade {

/// The loop of Sánchez et al. (2010), section 3: ask, learn, ask again. Studies and experiments both run it.
class ActiveLearner {
 public:
  /// `trainer` must outlive this.
  explicit ActiveLearner(const Trainer& trainer, std::vector<Example> examples = {});

  /// Up to `count` ungraded places, best first. Those that are referred anyway come after all others, and
  /// a frame's near twins after all other frames.
  [[nodiscard]] std::vector<std::uint32_t> next(std::size_t count);
  void learn(std::uint32_t place, bool suspect);

  [[nodiscard]] const std::vector<Example>& examples() const { return examples_; }

 private:
  [[nodiscard]] std::vector<std::uint32_t> choose(std::span<const std::uint32_t> open, std::size_t count);
  [[nodiscard]] std::vector<std::uint32_t> choose_frames(std::span<const std::uint32_t> open,
                                                         std::size_t count);

  const Trainer& trainer_;
  const Strategy& strategy_;
  Opinion opinion_;
  std::vector<Example> examples_;
  std::array<std::vector<std::uint32_t>, 2> open_;  ///< Gradable places and then the others, each in order.
};

}  // namespace saccade
