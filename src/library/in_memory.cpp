#include "learn/model/growing_model.h"
#include "learn/query/suggest.h"
#include "saccade/saccade.h"

namespace saccade {
namespace {

Rows rows_of(FeatureRows given) {
  if (given.width == 0 || given.values.size() % given.width != 0)
    throw Error("{} values are no whole rows of {}.", given.values.size(), given.width);
  return {given.width, {given.values.begin(), given.values.end()}};
}

}  // namespace

IncrementalModel::IncrementalModel(const std::string& learner)
    : model_(std::make_shared<GrowingModel>(Method{learner})) {}

void IncrementalModel::learn(FeatureRows rows, const std::vector<bool>& suspect) {
  model_ = std::make_shared<GrowingModel>(model_->with_cases(rows_of(rows), suspect));
}

void IncrementalModel::relabel(std::uint32_t place, bool suspect) {
  model_ = std::make_shared<GrowingModel>(model_->with_labels({place}, {suspect}));
}

std::vector<double> IncrementalModel::probabilities(FeatureRows rows) const {
  return model_->probabilities(rows_of(rows));
}

std::vector<std::uint32_t> rows_to_ask(FeatureRows pool, const std::vector<std::uint32_t>& graded,
                                       const std::vector<bool>& suspect, std::size_t count) {
  return suggest(rows_of(pool), graded, suspect, {}, count);
}

}  // namespace saccade
