#include "core/model/task.h"

#include <algorithm>

namespace saccade {

namespace {

std::optional<std::size_t> fundus_column(const Extractor& extractor, std::string_view name) {
  const auto found = std::ranges::find(extractor.columns, name);
  if (!extractor.is_fundus() || found == extractor.columns.end()) return std::nullopt;
  return found - extractor.columns.begin();
}

}  // namespace

std::optional<std::size_t> Task::quality_column() const { return fundus_column(extractor, "quality"); }
std::optional<std::size_t> Task::macula_column() const { return fundus_column(extractor, "macular_exudate"); }

Preparation Task::choose_preparation(Rows pool, ScalingKind kind) const {
  Dust dust(pool, marks);
  Preparation preparation = Preparation::choose(dust.without_marks(dust.discount(std::move(pool))), kind);
  preparation.dust = std::move(dust);
  return preparation;
}

Prepared Task::prepare(Rows features, const Preparation& preparation) const {
  features = preparation.dust.discount(std::move(features));
  std::vector<float> log_odds = start ? start->log_odds(features) : std::vector<float>();
  return {preparation.apply(preparation.dust.without_marks(std::move(features))), std::move(log_odds)};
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
