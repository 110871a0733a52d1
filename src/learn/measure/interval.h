#pragma once

#include <cstddef>
#include <optional>
#include <span>

namespace saccade {

constexpr double kNormal975 = 1.959963984540054;

/// An estimate with its 95% confidence interval.
struct Interval {
  double estimate;
  double low;
  double high;
};

/// The 97.5th percentile of Student's t, for a mean of this many values. Requires more than one.
[[nodiscard]] double student_975(double count);

/// The exact (Clopper-Pearson) interval. Counts may be fractional. Nothing if there were no trials.
[[nodiscard]] std::optional<Interval> proportion_interval(double successes, double trials);

struct Trial {
  bool success;
  std::size_t group;  ///< The patient, numbered from 0.
};

/// The same where trials of one group may be alike, by Korn and Graubard (1998). Of n trials in g groups,
///   v = g / (g - 1) sum_groups (successes - p trials)^2 / n^2,
///   effective trials = min(n, p (1 - p) / v) (t(n - 1) / t(g - 1))^2.
/// With one trial a group, or copies of one, this is the exact interval.
[[nodiscard]] std::optional<Interval> proportion_interval(std::span<const Trial> trials);

}  // namespace saccade
