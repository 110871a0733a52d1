#pragma once

#include <string>
#include <variant>
#include <vector>

#include "core/learn/knn.h"
#include "core/learn/logistic.h"

namespace saccade {

/// From feature rows to scores, and the score at which a case is referred.
class Model {
 public:
  using Learner = std::variant<Logistic, Knn>;

  /// With `compressed`, the learner sees compress(rows).
  Model(bool compressed, Learner learner, float threshold)
      : compressed_(compressed), learner_(std::move(learner)), threshold_(threshold) {}
  static Model load(const Weights& weights, const std::string& name);
  void save(Weights& weights, const std::string& name) const;

  /// Each row's probability of disease.
  [[nodiscard]] std::vector<double> score(const Rows& rows) const;
  [[nodiscard]] double threshold() const { return threshold_; }

 private:
  bool compressed_;
  Learner learner_;
  float threshold_;
};

/// asinh of every value: counts and areas span orders of magnitude, and their tails would rule any distance.
[[nodiscard]] Rows compress(Rows rows);

}  // namespace saccade
