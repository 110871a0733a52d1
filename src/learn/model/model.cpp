#include "learn/model/model.h"

#include <tbb/parallel_for.h>

#include <numeric>

namespace saccade {

Model Model::untaught(Task task) {
  const float threshold = task.start ? task.start->threshold() : 0;
  return {.task = std::move(task), .threshold = threshold};
}

std::vector<double> Model::score(const Rows& features) const {
  if (classifier) return score_all(*classifier, task.prepare(features, preparation));
  return task.start.value().score(task.correction->apply(features, preparation.calibration));
}

std::vector<double> score_all(const Classifier& classifier, const Prepared& cases) {
  std::vector<double> scores(cases.rows.size());
  tbb::parallel_for(tbb::blocked_range<std::uint32_t>(0, scores.size(), 1024), [&](const auto& range) {
    std::vector<std::uint32_t> places(range.size());
    std::iota(places.begin(), places.end(), range.begin());
    std::ranges::copy(classifier.score(cases.at(places)), &scores[range.begin()]);
  });
  return scores;
}

}  // namespace saccade
