#include "imaging/retina/quality.h"

#include <cmath>
#include <numeric>

namespace saccade {

Quality QualityClassifier::judge(const Scene& scene) {
  const std::vector<float> features = quality_features(scene);
  Rows output = network_.run({features.size(), features});
  const std::span<float> odds = output[0];
  const float highest = *std::ranges::max_element(odds);
  for (float& value : odds) value = std::exp(value - highest);
  const float gradable = odds[0] / std::accumulate(odds.begin(), odds.end(), 0.F);
  if (gradable >= kPassMark) return {gradable, Flaw::none};
  return {gradable, static_cast<Flaw>(std::max_element(odds.begin() + 1, odds.end()) - odds.begin())};
}

}  // namespace saccade
