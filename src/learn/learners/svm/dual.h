#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "learn/kernels/kernel_sums.h"

// The dual of the soft-margin SVM (Cortes and Vapnik 1995), in the signed variables beta_i = y_i alpha_i:
//
//   max  sum_i y_i beta_i - (1/2) sum_ij beta_i beta_j k(x_i, x_j)
//   subject to  sum_i beta_i = 0,  min(0, y_i C_i) <= beta_i <= max(0, y_i C_i).
//
// Its gradient is g_i = y_i - sum_j beta_j k(x_i, x_j). A point is optimal when no variable that may rise has
// a higher g than one that may fall; the tolerance on that gap means what it does in LIBSVM.
namespace saccade {

constexpr double kSolverTolerance = 1e-3;

struct SolverOptions {
  Kernel kernel;
  double tolerance = kSolverTolerance;
  /// Only kernel values within the working set are kept, and it is never larger than this allows.
  std::size_t cache_bytes = std::size_t{100} << 20U;
  /// The solver gives up after this many steps on pairs, and as many again for every 100,000 cases.
  std::size_t most_steps = 20'000'000;
};

/// Some of the variables, with all that it takes to optimise them while the others stand still.
struct Variables {
  std::vector<std::uint32_t> places;  ///< Of their rows.
  std::vector<double> beta;
  std::vector<double> g;
  std::vector<float> limit;  ///< y_i C_i: the end of the range that is not zero.

  [[nodiscard]] std::size_t size() const { return places.size(); }
  [[nodiscard]] double room_to_rise(std::size_t i) const { return std::max(0.F, limit[i]) - beta[i]; }
  [[nodiscard]] double room_to_fall(std::size_t i) const { return beta[i] - std::min(0.F, limit[i]); }
  [[nodiscard]] Variables at(std::span<const std::uint32_t> members) const;
  /// Over those strictly within their range. At the optimum it is the bias.
  [[nodiscard]] std::optional<double> mean_free_gradient() const;
};

struct Extremes {
  double highest_rising;
  double lowest_falling;

  explicit Extremes(const Variables& variables);
  [[nodiscard]] double gap() const { return highest_rising - lowest_falling; }
};

struct SolverReport {
  bool converged = true;
  std::size_t steps = 0;
};

/// Optimises the variables from where they stand, which must be feasible and have the right gradient.
/// `points` are their rows, in order.
SolverReport optimise(const Rows& rows, const PointSet& points, Variables& variables,
                      const SolverOptions& options);

}  // namespace saccade
