#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/measure/interval.h"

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
/// Empty `groups`: every case stands alone.
[[nodiscard]] std::optional<Interval> auc_interval(std::span<const Scored> cases,
                                                   std::span<const std::size_t> groups = {});

/// The curve's corners, from (0, 0) to (1, 1). Empty if a class is absent.
[[nodiscard]] std::vector<RocPoint> roc_curve(std::span<const Scored> cases);

}  // namespace saccade
