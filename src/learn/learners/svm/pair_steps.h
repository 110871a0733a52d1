#pragma once

#include "learn/learners/svm/dual.h"

namespace saccade {

/// Sequential minimal optimisation with the second-order choice of pairs of Fan, Chen and Lin (2005), for a
/// working set whose kernel matrix fits in the processor's cache. Rows are computed when first needed.
class PairSteps {
 public:
  PairSteps(const Rows& rows, Kernel kernel) : rows_(rows), kernel_(kernel) {}

  /// Steps until the gap is under `tolerance`, or `most_steps` times. Sets the betas but not the gradient,
  /// and returns the number of steps.
  std::size_t run(Variables& variables, double tolerance, std::size_t most_steps);

 private:
  void begin(const Variables& variables);
  std::span<const float> row(const Variables& variables, std::size_t i);
  void set_bars(const Variables& variables, std::size_t i);

  const Rows& rows_;
  Kernel kernel_;
  PointSet points_;
  std::size_t stride_ = 0;
  std::vector<float> matrix_;
  std::vector<bool> computed_;  ///< By tile of rows.
  std::vector<float> g_, diagonal_, rise_bar_, fall_bar_;
};

}  // namespace saccade
