#include "core/measure/interval.h"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <map>

namespace saccade {

std::optional<Interval> proportion_interval(double successes, double trials) {
  if (trials <= 0) return std::nullopt;
  const double failures = trials - successes;
  return Interval{successes / trials,
                  successes > 0 ? boost::math::ibeta_inv(successes, failures + 1, 0.025) : 0,
                  failures > 0 ? boost::math::ibeta_inv(successes + 1, failures, 0.975) : 1};
}

std::optional<Interval> proportion_interval(std::span<const Trial> trials) {
  if (trials.empty()) return std::nullopt;
  const auto n = static_cast<double>(trials.size());
  const double p = static_cast<double>(std::ranges::count(trials, true, &Trial::success)) / n;
  std::map<std::size_t, double> deviations;
  for (const Trial& trial : trials) deviations[trial.group] += (trial.success ? 1 : 0) - p;
  double squares = 0;
  for (const auto& [group, deviation] : deviations) squares += deviation * deviation;
  // With no variation to judge by, each group counts once.
  const double effective = p == 0 || p == 1 ? static_cast<double>(deviations.size())
                                            : n / std::max(1.0, squares / (n * p * (1 - p)));
  auto interval = proportion_interval(p * effective, effective);
  interval->estimate = p;
  return interval;
}

}  // namespace saccade
