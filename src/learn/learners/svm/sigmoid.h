#pragma once

#include <span>

#include "learn/learners/odds.h"

namespace saccade {

/// Platt's calibration, P(suspect) = sigmoid(slope * decision + offset).
struct Sigmoid {
  float slope;
  float offset;

  /// `decisions` are of models that had not seen their cases. A prior keeps the fit sane when they are few,
  /// and the slope is always positive, so that it never turns the ranking round.
  static Sigmoid fit(std::span<const float> decisions, std::span<const float> labels,
                     std::span<const float> weights);

  [[nodiscard]] double operator()(double decision) const { return sigmoid(slope * decision + offset); }
};

}  // namespace saccade
