#pragma once

#include <span>

#include "learn/measure/roc.h"

namespace saccade {

/// How far scores are from being true probabilities: the gap between the mean score and the share of
/// positives in each tenth of [0, 1], averaged over the cases. Requires at least one case.
[[nodiscard]] double calibration_error(std::span<const Scored> cases);

}  // namespace saccade
