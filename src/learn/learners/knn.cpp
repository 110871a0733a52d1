#include "learn/learners/knn.h"

#include <algorithm>
#include <cmath>

namespace saccade {

std::size_t root_k(std::size_t examples) { return std::lround(std::sqrt(examples)); }

Knn::Knn(Scaling scaling, Rows examples, std::vector<float> targets, KnnOptions options)
    : scaling_(std::move(scaling)),
      examples_(std::move(examples)),
      points_(examples_),
      targets_(std::move(targets)),
      options_(options) {
  if (targets_.empty() || targets_.size() != examples_.size()) {
    throw std::invalid_argument("kNN needs examples, each with a target");
  }
  if (options_.k == 0) options_.k = root_k(targets_.size());
  options_.k = std::min(options_.k, targets_.size());
}

Knn Knn::load(const Weights& weights, const std::string& name) {
  Scaling scaling = Scaling::load(weights, name);
  Rows examples(scaling.centre.size(), weights.array(name + ".examples"));
  return {std::move(scaling),
          std::move(examples),
          weights.array(name + ".targets"),
          {.k = weights.count(name + ".k"), .tapered = weights.number(name + ".tapered") != 0}};
}

void Knn::save(Weights& weights, const std::string& name) const {
  scaling_.save(weights, name);
  weights.put(name + ".examples", examples_.values());
  weights.put(name + ".targets", targets_);
  weights.put(name + ".k", static_cast<float>(options_.k));
  weights.put(name + ".tapered", options_.tapered ? 1.F : 0.F);
}

std::vector<float> Knn::predict(const Rows& rows) const {
  std::vector<float> predictions(rows.size());
  std::vector<float> scaled(rows.width());
  std::vector<Neighbour> nearest(options_.k);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    scaling_.apply(rows[i], scaled);
    points_.find_nearest(scaled, nearest,
                         i == 0 || !options_.tapered ? INFINITY : bound_from(nearest, scaled));
    predictions[i] = vote(nearest);
  }
  return predictions;
}

std::vector<float> Knn::leave_one_out() const {
  std::vector<float> votes(size());
  std::vector<Neighbour> nearest(std::min(options_.k + 1, size()));
  for (std::size_t i = 0; i < size(); ++i) {
    points_.find_nearest(examples_[i], nearest);
    // Among many twins an example may not find itself; then the last one goes.
    const auto self = std::ranges::find(nearest, i, &Neighbour::index);
    if (self != nearest.end()) std::rotate(self, self + 1, nearest.end());
    votes[i] = vote(std::span(nearest).first(nearest.size() - 1));
  }
  return votes;
}

/// Tapered votes are for pixels and candidates, where rows that follow each other are alike, so the last
/// row's neighbours are a good guess. The true ones can be no farther than the farthest of them.
float Knn::bound_from(std::span<const Neighbour> guess, std::span<const float> scaled) const {
  float farthest = 0;
  for (const Neighbour& neighbour : guess)
    farthest = std::max(farthest, squared_distance(scaled, examples_[neighbour.index]));
  return 1.01F * farthest + 1e-30F;  // the kernel sums in another order
}

float Knn::vote(std::span<const Neighbour> nearest) const {
  constexpr float kLeastVote = 1e-6F;  // equally distant neighbours vote equally
  float sum = 0;
  float total = 0;
  for (const Neighbour& neighbour : nearest) {
    const float weight =
        options_.tapered ? nearest.back().squared_distance - neighbour.squared_distance + kLeastVote : 1;
    sum += weight * targets_[neighbour.index];
    total += weight;
  }
  return sum / total;
}

}  // namespace saccade
