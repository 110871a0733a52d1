#include "core/model/model.h"

#include <cmath>

namespace saccade {

Model Model::load(const Weights& weights, const std::string& name) {
  return {
      weights.number(name + ".compressed") != 0,
      weights.has(name + ".k") ? Learner(Knn::load(weights, name)) : Learner(Logistic::load(weights, name)),
      weights.number(name + ".threshold")};
}

void Model::save(Weights& weights, const std::string& name) const {
  weights.put(name + ".compressed", compressed_ ? 1.F : 0.F);
  weights.put(name + ".threshold", threshold_);
  std::visit([&](const auto& learner) { learner.save(weights, name); }, learner_);
}

std::vector<double> Model::score(const Rows& rows) const {
  const Rows seen = compressed_ ? compress(rows) : rows;
  if (const auto* knn = std::get_if<Knn>(&learner_)) {
    const std::vector<float> votes = knn->predict(seen);
    return {votes.begin(), votes.end()};
  }
  std::vector<double> scores(seen.size());
  for (std::size_t i = 0; i < seen.size(); ++i) scores[i] = std::get<Logistic>(learner_).probability(seen[i]);
  return scores;
}

Rows compress(Rows rows) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (float& value : rows[i]) value = std::asinh(value);
  }
  return rows;
}

}  // namespace saccade
