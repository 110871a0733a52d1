#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>

namespace saccade {

template <std::floating_point T>
T sigmoid(T log_odds) {
  return 1 / (1 + std::exp(-log_odds));
}

/// Finite at 0 and 1: the probability is kept `margin` away from both.
template <std::floating_point T>
T logit(T probability, T margin = static_cast<T>(1e-4)) {
  const T p = std::clamp(probability, margin, 1 - margin);
  return std::log(p / (1 - p));
}

/// A threshold that the score which it came from still reaches.
inline float rounded_down(double score) {
  const auto nearest = static_cast<float>(score);
  return nearest > score ? std::nextafter(nearest, 0.F) : nearest;
}

}  // namespace saccade
