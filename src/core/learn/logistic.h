#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/learn/weights.h"
#include "core/rows.h"

namespace saccade {

struct LogisticOptions {
  double penalty = 1;  ///< lambda below.
  /// For each column, +1 or -1 to hold its weight to that sign, or 0 to leave it free. Empty: all free.
  std::vector<int> signs;
};

/// Logistic regression, p = sigmoid(w.x + b), fitted by projected Newton steps on
///   min  sum_i [log(1 + exp(z_i)) - y_i z_i] + (lambda / 2) |w|^2,   z_i = w.x_i + b.
struct Logistic {
  std::vector<float> w;
  float b = 0;

  /// `labels` are in [0, 1].
  static Logistic fit(const Rows& rows, std::span<const float> labels, const LogisticOptions& options = {});
  static Logistic load(const Weights& weights, const std::string& name);
  void save(Weights& weights, const std::string& name) const;

  [[nodiscard]] double probability(std::span<const float> row) const;
};

}  // namespace saccade
