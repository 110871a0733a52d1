#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "imaging/retina/findings.h"

namespace saccade {

/// All that the exam features need of one photograph's candidates of one kind, in constant space.
struct LesionTally {
  /// The paper's "probability higher than 0", for classifiers that never give exactly 0.
  static constexpr float kLeastCounted = 0.05F;

  float count = 0;
  float sum = 0;
  float sum_of_squares = 0;
  float area_load = 0;
  std::array<float, 4> counts{};  ///< By quarter of probability.
  std::array<float, 4> areas{};
  std::array<float, 16> best{};  ///< The highest probabilities, highest first.

  void add(float probability, float area);
};

struct PhotoEvidence {
  float quality = 0;
  float resolution = 1;
  std::array<LesionTally, 2> lesions;  ///< By LesionKind.
};

/// The first features of both sets are Table 1 of Sánchez et al. (2010), in its order.
constexpr std::size_t kPaperFeatures = 27;
/// The default set goes on with the logit of the candidates at these ranks, red and then bright, each the
/// highest over the exam's photographs; and ends with the lowest resolution.
constexpr std::array<std::size_t, 5> kRanks{1, 2, 4, 8, 16};

[[nodiscard]] std::vector<std::string> exam_feature_names(DetectorSet set);

/// Requires at least one photograph. Their order does not matter.
[[nodiscard]] std::vector<float> exam_features(DetectorSet set, std::span<const PhotoEvidence> photographs);

}  // namespace saccade
