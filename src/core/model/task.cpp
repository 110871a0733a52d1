#include "core/model/task.h"

#include <algorithm>

namespace saccade {

std::optional<std::size_t> Task::quality_column() const {
  const auto found = std::ranges::find(extractor.columns, "quality");
  if (!extractor.is_fundus() || found == extractor.columns.end()) return std::nullopt;
  return found - extractor.columns.begin();
}

Prepared Task::prepare(Rows features, const Preparation& preparation) const {
  std::vector<float> log_odds = start ? start->log_odds(features) : std::vector<float>();
  return {preparation.apply(std::move(features)), std::move(log_odds)};
}

Method Method::resolved(const Task& task) const {
  Method method = *this;
  const Learner& usual = task.extractor.is_video() ? kSvmLearner
                         : task.start              ? kLogisticLearner
                                                   : kKernelLearner;
  if (learner.empty()) method.learner = usual.name;
  if (strategy.empty()) method.strategy = "varied";
  return method;
}

}  // namespace saccade
