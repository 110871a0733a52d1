#include "learn/measure/interval.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <map>

namespace saccade {

double student_975(double count) { return quantile(boost::math::students_t(count - 1), 0.975); }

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
  const auto groups = static_cast<double>(deviations.size());
  double effective = groups;  // with no variation to judge by, each group counts once
  const double scatter = n * n * p * (1 - p);
  const bool copies = std::abs(groups * squares - scatter) <= 1e-9 * scatter;
  if (p > 0 && p < 1 && groups > 1 && !copies) {
    effective = n / std::max(1.0, groups / (groups - 1) * n * squares / scatter);
    effective = std::max(1.0, effective * std::pow(student_975(n) / student_975(groups), 2));
  }
  auto interval = proportion_interval(p * effective, effective);
  interval->estimate = p;
  return interval;
}

}  // namespace saccade
