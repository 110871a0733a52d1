#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "learn/kernels/distances.h"
#include "learn/learners/scaling.h"

namespace saccade {

struct KnnOptions {
  /// Neighbours that vote; 0 means the square root of the number of examples, as in Sánchez et al. (2010).
  std::size_t k = 0;
  /// Whether a vote falls smoothly to zero at the k-th neighbour, which makes the answer continuous.
  bool tapered = false;
};

/// The paper's k: the square root of the number of examples, rounded.
[[nodiscard]] std::size_t root_k(std::size_t examples);

/// k nearest neighbours: the mean target of the nearest examples. With targets of 0 and 1 that is a
/// posterior probability; with others it is a regression.
class Knn {
 public:
  /// `examples` are already scaled by `scaling`, and there is at least one.
  Knn(Scaling scaling, Rows examples, std::vector<float> targets, KnnOptions options = {});
  static Knn load(const Weights& weights, const std::string& name);
  void save(Weights& weights, const std::string& name) const;

  [[nodiscard]] std::size_t k() const { return options_.k; }
  [[nodiscard]] std::size_t size() const { return targets_.size(); }
  [[nodiscard]] std::vector<float> predict(const Rows& rows) const;
  /// The vote on each example of the k others that are nearest. Requires two examples.
  [[nodiscard]] std::vector<float> leave_one_out() const;

 private:
  [[nodiscard]] float bound_from(std::span<const Neighbour> guess, std::span<const float> scaled) const;
  [[nodiscard]] float vote(std::span<const Neighbour> nearest) const;

  Scaling scaling_;
  Rows examples_;
  PointSet points_;
  std::vector<float> targets_;
  KnnOptions options_;
};

}  // namespace saccade
