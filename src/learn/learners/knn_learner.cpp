// The classifier of Sánchez et al. (2010): equal votes of the k = sqrt(N) nearest graded cases.

#include "learn/learners/knn.h"
#include "learn/learners/learner.h"

namespace saccade {
namespace {

class KnnClassifier : public Classifier {
 public:
  explicit KnnClassifier(Knn knn) : knn_(std::move(knn)) {}

  [[nodiscard]] std::vector<double> score(const Prepared& cases) const override {
    const std::vector<float> votes = knn_.predict(cases.rows.whole());
    return {votes.begin(), votes.end()};
  }
  [[nodiscard]] double resolution() const override { return 0.25 / static_cast<double>(knn_.k()); }
  [[nodiscard]] std::size_t cases_held() const override { return knn_.size(); }
  void save(Weights& weights) const override { knn_.save(weights, "knn"); }

 private:
  Knn knn_;
};

Fit fit_knn_learner(const Training& training, const Weights& /*tuning*/, HoldOut hold_out) {
  const Rows& rows = training.cases.rows.whole();
  Knn knn(Scaling::none(rows.width()), rows, training.labels);
  std::vector<float> votes;
  if (hold_out == HoldOut::yes) votes = rows.size() > 1 ? knn.leave_one_out() : std::vector{0.5F};
  return {std::make_shared<KnnClassifier>(std::move(knn)), {votes.begin(), votes.end()}};
}

std::shared_ptr<const Classifier> load_knn(const Weights& weights) {
  return std::make_shared<KnnClassifier>(Knn::load(weights, "knn"));
}

}  // namespace

const Learner kKnnLearner{"knn", 50'000, nullptr, fit_knn_learner, load_knn};

}  // namespace saccade
