#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "learn/measure/interval.h"

namespace saccade {

struct Scored {
  double score;
  bool positive;
};

struct RocPoint {
  double false_positive_rate;
  double sensitivity;
};

/// The area under the ROC curve, with ties counting a half. Nothing if a class is absent.
[[nodiscard]] std::optional<double> auc(std::span<const Scored> cases);

/// The AUC with a 95% interval from DeLong's variance, on the logit scale so that it stays inside [0, 1].
/// `groups` numbers each case's patient from 0; cases of one patient count as correlated (Obuchowski 1997).
/// Where a class comes from few patients with several cases, their variance is itself uncertain, and the
/// interval is wider. Empty `groups`: every case stands alone.
[[nodiscard]] std::optional<Interval> auc_interval(std::span<const Scored> cases,
                                                   std::span<const std::size_t> groups = {});

/// With few cases of a class, none may happen to be a hard one, and DeLong's variance is then far too small.
/// This widens the interval to hold Newcombe's (2006, method 5), whose variance depends on the true AUC
/// alone.
[[nodiscard]] Interval widened_for_few(Interval area, double positives, double negatives);

/// The AUC where case i counts as classes[i][0] positives and classes[i][1] negatives. A half if a class is
/// absent.
[[nodiscard]] double expected_auc(std::span<const double> scores,
                                  std::span<const std::array<double, 2>> classes);

struct AucDifference {
  double difference = 0;
  double variance = 0;  ///< Infinite if a class lies in one group.

  /// Two-sided, by the normal approximation.
  [[nodiscard]] double p_value() const;
  /// The lower end of the 95% interval.
  [[nodiscard]] double low() const;
};

/// The AUC of `one` less that of `other`, on the same cases in the same order: the paired test of DeLong,
/// DeLong and Clarke-Pearson (1988). `groups` is as above. Requires both classes.
[[nodiscard]] AucDifference auc_difference(std::span<const Scored> one, std::span<const Scored> other,
                                           std::span<const std::size_t> groups = {});

/// The mean, over the positives, of the precision at each one's score. Requires a positive.
[[nodiscard]] double average_precision(std::span<const Scored> cases);

/// The curve's corners, from (0, 0) to (1, 1). Empty if a class is absent.
[[nodiscard]] std::vector<RocPoint> roc_curve(std::span<const Scored> cases);

}  // namespace saccade
