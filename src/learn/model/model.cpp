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
  const std::size_t grain = std::clamp<std::size_t>(200'000 / (1 + cases.rows.width()), 64, 1024);
  tbb::parallel_for(tbb::blocked_range<std::uint32_t>(0, scores.size(), grain), [&](const auto& range) {
    std::ranges::copy(classifier.score(cases.at(places_from(range.begin(), range.end()))),
                      &scores[range.begin()]);
  });
  return scores;
}

}  // namespace saccade
