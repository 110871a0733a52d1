#pragma once

#include <cmath>

#include "learn/learners/svm/dual.h"
#include "learn/learners/weights.h"

namespace saccade {

/// x -> sum_j beta_j k(x, support_j) + b, which is positive on the suspect side.
class DecisionFunction {
 public:
  DecisionFunction(Kernel kernel, Rows support, std::vector<float> beta, float b);
  static DecisionFunction load(const Weights& weights);
  void save(Weights& weights) const;

  /// A linear kernel keeps no support vectors, only their sum.
  [[nodiscard]] std::size_t cases_held() const { return kernel_.is_linear() ? 0 : beta_.size(); }
  [[nodiscard]] std::vector<double> operator()(const Rows& rows) const;

 private:
  Kernel kernel_;
  Rows support_;
  std::vector<float> beta_;
  float b_;
  KernelSum sum_;
};

/// An SVM whose cases may come, change and go. Each solve() resumes from the last solution, and ends where
/// training from scratch would. Cases are numbered as they are added, and keep their numbers.
class IncrementalSvm {
 public:
  IncrementalSvm(std::size_t width, const SolverOptions& options);

  void reserve(std::size_t cases) { rows_.reserve(cases); }
  /// `cost` is the case's C. `beta` is where it stood in an earlier solution; any value will do.
  void add(std::span<const float> row, bool suspect, float cost, double beta = 0);
  void relabel(std::size_t i, bool suspect, float cost);
  void remove(std::size_t i);

  SolverReport solve() { return solve(options_.tolerance); }
  SolverReport solve(double tolerance);

  // These describe the last solution. With one class only, the function is a constant 1 or -1.
  [[nodiscard]] DecisionFunction function() const;
  [[nodiscard]] double beta(std::size_t i) const { return variables_.beta[i]; }
  /// The function's value at the case.
  [[nodiscard]] double decision(std::size_t i) const { return label_of(i) - variables_.g[i] + b_; }
  [[nodiscard]] double dual_objective() const;

 private:
  [[nodiscard]] double label_of(std::size_t i) const { return std::signbit(variables_.limit[i]) ? -1 : 1; }
  void balance();
  void subtract_kernel_sum(std::span<const double> beta, std::size_t first);
  [[nodiscard]] double find_bias() const;

  SolverOptions options_;
  Rows rows_;
  PointSet points_;
  Variables variables_;
  std::vector<double> solved_beta_;  ///< What the gradients of the cases at the last solve() account for.
  double b_ = 0;
};

}  // namespace saccade
