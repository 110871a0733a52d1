#include "learn/model/starting_model.h"

#include <cmath>

#include "learn/learners/odds.h"

namespace saccade {

StartingModel StartingModel::load(const Weights& weights, const std::string& name) {
  return {
      weights.number(name + ".compressed") != 0,
      weights.has(name + ".k") ? Learner(Knn::load(weights, name)) : Learner(Logistic::load(weights, name)),
      weights.number(name + ".threshold")};
}

void StartingModel::save(Weights& weights, const std::string& name) const {
  weights.put(name + ".compressed", compressed_ ? 1.F : 0.F);
  weights.put(name + ".threshold", threshold_);
  std::visit([&](const auto& learner) { learner.save(weights, name); }, learner_);
}

std::vector<double> StartingModel::score(const Rows& rows) const {
  const Rows seen = compressed_ ? compress(rows) : rows;
  if (const auto* knn = std::get_if<Knn>(&learner_)) {
    const std::vector<float> votes = knn->predict(seen);
    return {votes.begin(), votes.end()};
  }
  std::vector<double> scores(seen.size());
  for (std::size_t i = 0; i < seen.size(); ++i) scores[i] = std::get<Logistic>(learner_).probability(seen[i]);
  return scores;
}

std::vector<float> StartingModel::log_odds(const Rows& rows) const {
  const double margin = std::holds_alternative<Knn>(learner_) ? 0.02 : 1e-9;  // no vote is that certain
  std::vector<float> odds;
  for (const double probability : score(rows)) odds.push_back(static_cast<float>(logit(probability, margin)));
  return odds;
}

Rows compress(Rows rows) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (float& value : rows[i]) value = std::asinh(value);
  }
  return rows;
}

}  // namespace saccade
