#pragma once

#include "learn/model/trainer.h"
#include "research/experiment/split.h"

namespace saccade {

/// Unit normal rows of four columns. Suspect ones lie `gap` away along the first two.
[[nodiscard]] Labelled drawn_cases(std::size_t count, float prevalence, float gap, std::uint64_t seed = 1);

[[nodiscard]] Task table_task(std::size_t width = 4);

/// A pool with all that a Trainer refers to.
struct Site {
  explicit Site(Labelled labelled, const Method& chosen = {}, Task given = table_task());
  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;

  /// The first cases, with their true labels.
  [[nodiscard]] std::vector<Example> first(std::size_t count) const;

  Labelled cases;
  Task task;
  Method method;
  Tuning tuning;
  Pool pool;
  Trainer trainer{task, method, pool, tuning};
};

}  // namespace saccade
