#pragma once

#include <memory>

#include "learn/kernels/kernel_sums.h"
#include "research/experiment/split.h"

namespace saccade {

/// LIBSVM's C-SVC with its default tolerance and cache, and with shrinking.
class LibsvmPeer {
 public:
  LibsvmPeer(const Labelled& cases, Kernel kernel, double suspect_cost = 1, double normal_cost = 1);
  ~LibsvmPeer();

  void train();
  /// For the first cases; positive on the suspect side.
  [[nodiscard]] std::vector<double> decisions(std::size_t count) const;
  /// As LIBSVM reports it, with our sign.
  [[nodiscard]] double dual_objective() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

[[nodiscard]] double share_of_equal_signs(std::span<const double> one, std::span<const double> other);

/// A labelled table with unit variance in each column; sparse LIBSVM data stays as it is.
[[nodiscard]] Labelled standardised_table(const std::filesystem::path& path);

}  // namespace saccade
