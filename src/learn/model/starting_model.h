#pragma once

#include <string>
#include <variant>
#include <vector>

#include "learn/learners/knn.h"
#include "learn/learners/logistic.h"

namespace saccade {

/// A shipped exam model: from feature rows to scores, and the score at which a case is referred.
class StartingModel {
 public:
  using Learner = std::variant<Logistic, Knn>;

  /// With `compressed`, the learner sees compress(rows).
  StartingModel(bool compressed, Learner learner, float threshold)
      : compressed_(compressed), learner_(std::move(learner)), threshold_(threshold) {}
  static StartingModel load(const Weights& weights, const std::string& name);
  void save(Weights& weights, const std::string& name) const;

  /// Each row's probability of disease.
  [[nodiscard]] std::vector<double> score(const Rows& rows) const;
  /// The same as log-odds, which a site's learner starts from.
  [[nodiscard]] std::vector<float> log_odds(const Rows& rows) const;
  [[nodiscard]] float threshold() const { return threshold_; }

 private:
  bool compressed_;
  Learner learner_;
  float threshold_;
};

/// asinh of every value: counts and areas span orders of magnitude, and their tails would rule any distance.
[[nodiscard]] Rows compress(Rows rows);

}  // namespace saccade
