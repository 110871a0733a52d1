#pragma once

#include <span>
#include <vector>

#include "learn/model/pool.h"

namespace saccade {

/// Neighbouring frames say nearly the same, so a model learns from this many at most, and a correction costs
/// the same however much has been marked.
constexpr std::size_t kMostFramesToLearnFrom = 4000;

/// Keeps short acts of grading whole, and of each long one the first frames of either class. `acts` has each
/// example's batch; within one they are in a random order that never changes, so a later act disturbs little.
[[nodiscard]] std::vector<Example> with_stretches_thinned(std::span<const Example> examples,
                                                          std::span<const std::int64_t> acts);

}  // namespace saccade
