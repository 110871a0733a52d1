#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/random.h"
#include "base/rows.h"
#include "learn/learners/weights.h"

namespace saccade {

struct LogisticOptions {
  double penalty = 1;  ///< lambda below.
  /// For each column, +1 or -1 to hold its weight to that sign, or 0 to leave it free. Empty: all free.
  std::vector<int> signs;
  double bias_penalty = 1e-6;      ///< lambda_b: next to free, yet finite when only one class is present.
  std::span<const float> offsets;  ///< o_i, the log-odds before any learning. Empty: zero.
  std::span<const float> weights;  ///< c_i. Empty: one.
};

/// Logistic regression, p = sigmoid(w.x + b), fitted by projected Newton steps on
///   min  sum_i c_i [log(1 + exp(z_i)) - y_i z_i] + (lambda |w|^2 + lambda_b b^2) / 2,   z_i = o_i + w.x_i +
///   b.
struct Logistic {
  std::vector<float> w;
  float b = 0;

  /// `labels` are in [0, 1].
  static Logistic fit(const Rows& rows, std::span<const float> labels, const LogisticOptions& options = {});
  static Logistic load(const Weights& weights, const std::string& name);
  void save(Weights& weights, const std::string& name) const;

  [[nodiscard]] double log_odds(std::span<const float> row) const;
  [[nodiscard]] double probability(std::span<const float> row) const;
};

/// The same fit, read as Bayesian: the penalties are a Gaussian prior, and Laplace's method makes the
/// posterior N(mode, H^-1), where H is the Hessian at the mode.
class LogisticPosterior {
 public:
  LogisticPosterior(const Rows& rows, std::span<const float> labels, const LogisticOptions& options);

  [[nodiscard]] Logistic mode() const;
  [[nodiscard]] Logistic draw(Random& random) const;
  /// log p(labels), by which priors can be compared without cross-validation.
  [[nodiscard]] double log_evidence() const;
  /// Each z_i as it would be had row i been left out, by one Newton step from the mode:
  ///   z_i - v_i c_i (y_i - p_i) / (1 - v_i c_i p_i (1 - p_i)),   v_i = x_i' H^-1 x_i.
  [[nodiscard]] std::vector<double> leave_one_out() const;

 private:
  struct Solution;
  std::shared_ptr<const Solution> solution_;
};

}  // namespace saccade
