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

/// The exact (Clopper-Pearson) interval. Counts may be fractional. Nothing if there were no trials.
[[nodiscard]] std::optional<Interval> proportion_interval(double successes, double trials);

struct Trial {
  bool success;
  std::size_t group;  ///< The patient, numbered from 0.
};

/// The same where trials of one group may be alike: their number is divided by the design effect
/// (Korn and Graubard 1998), and lessened further where few groups leave that effect uncertain. With one
/// trial a group, this is the exact interval.
[[nodiscard]] std::optional<Interval> proportion_interval(std::span<const Trial> trials);

}  // namespace saccade
