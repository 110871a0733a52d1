// Logistic regression that starts from the shipped model's log-odds s, and is pulled back to them:
//   z = s + a (s - mean s) + w.x + b,   a ~ N(0, 0.3^2),  w_j ~ N(0, prior_sd_j^2),  b ~ N(0, 2^2).
// With no shipped model it is plain ridge regression.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "learn/learners/learner.h"
#include "learn/learners/logistic.h"
#include "learn/learners/odds.h"

namespace saccade {
namespace {

constexpr float kSlopeSd = 0.3F;
constexpr double kBiasSd = 2;
constexpr float kPlainPriorSd = 3;  ///< Of all weights together.

class LogisticClassifier : public Classifier {
 public:
  LogisticClassifier(Logistic logistic, float slope) : logistic_(std::move(logistic)), slope_(slope) {}

  [[nodiscard]] std::vector<double> score(const Prepared& cases) const override {
    std::vector<double> scores(cases.rows.size());
    std::vector<float> room;
    for (std::size_t i = 0; i < scores.size(); ++i)
      scores[i] = sigmoid(logistic_.log_odds(cases.rows.row(i, room)) +
                          (cases.start.empty() ? 0 : slope_ * cases.start[i]));
    return scores;
  }
  [[nodiscard]] std::size_t cases_held() const override { return 0; }
  void save(Weights& weights) const override {
    logistic_.save(weights, "logistic");
    weights.put("logistic.slope", slope_);
  }

 private:
  Logistic logistic_;
  float slope_;
};

Fit fit_logistic_learner(const Training& training, const Weights& /*tuning*/, HoldOut hold_out) {
  const auto& [rows, start] = training.cases;
  const std::size_t width = rows.width();
  std::vector<float> prior_sd(width, kPlainPriorSd / std::sqrt(static_cast<float>(width)));
  std::ranges::copy(training.prior_sd, prior_sd.begin());
  const float centre = std::reduce(start.begin(), start.end()) / static_cast<float>(rows.size());

  // Each column is multiplied by its prior_sd, which makes every weight's prior a unit normal.
  Rows design(width + 1, rows.size());
  std::vector<float> room;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    std::ranges::transform(rows.row(i, room), prior_sd, design[i].begin(), std::multiplies());
    if (!start.empty()) design[i][width] = kSlopeSd * (start[i] - centre);
  }
  const LogisticPosterior posterior(
      design, training.labels,
      {.bias_penalty = 1 / (kBiasSd * kBiasSd), .offsets = start, .weights = training.weights});

  Logistic logistic = posterior.mode();
  const float tilt = kSlopeSd * logistic.w.back();
  logistic.w.pop_back();
  std::ranges::transform(logistic.w, prior_sd, logistic.w.begin(), std::multiplies());
  logistic.b -= tilt * centre;
  Fit result{std::make_shared<LogisticClassifier>(std::move(logistic), 1 + tilt), {}};
  if (hold_out == HoldOut::yes) result.held_out = posterior.leave_one_out();
  for (double& score : result.held_out) score = sigmoid(score);
  return result;
}

std::shared_ptr<const Classifier> load_logistic(const Weights& weights) {
  return std::make_shared<LogisticClassifier>(Logistic::load(weights, "logistic"),
                                              weights.number("logistic.slope"));
}

}  // namespace

const Learner kLogisticLearner{"logistic", 20'000, nullptr, fit_logistic_learner, load_logistic};

}  // namespace saccade
