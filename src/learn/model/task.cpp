#include "learn/model/task.h"

namespace saccade {

Preparation Task::choose_preparation(Rows pool, std::span<const std::uint64_t> groups,
                                     ScalingKind kind) const {
  Weights calibration = correction->calibrate(pool, groups);
  Preparation preparation = Preparation::choose(
      correction->for_learner(correction->apply(std::move(pool), calibration), calibration), kind);
  preparation.calibration = std::move(calibration);
  return preparation;
}

Prepared Task::prepare(Rows features, const Preparation& preparation) const {
  features = correction->apply(std::move(features), preparation.calibration);
  std::vector<float> log_odds = start ? start->log_odds(features) : std::vector<float>();
  return {preparation.apply(correction->for_learner(std::move(features), preparation.calibration)),
          std::move(log_odds)};
}

Method Method::resolved(const Task& task) const {
  Method method = *this;
  if (learner.empty()) method.learner = task.profile.learner;
  if (strategy.empty()) method.strategy = task.profile.strategy;
  return method;
}

}  // namespace saccade
