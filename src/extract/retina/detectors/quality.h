#pragma once

#include <vector>

#include "extract/retina/detectors/scene.h"
#include "extract/retina/findings.h"
#include "extract/retina/network/network.h"

namespace saccade {

/// What a grader checks: can the vessels be followed in every part of the field, are they sharp,
/// are the disc and fovea there, and is the exposure even?
/// The first is the square root of the share of the field that traceable vessels cover.
[[nodiscard]] std::vector<float> quality_features(const Scene& scene);

[[nodiscard]] std::string in_words(Flaw flaw);

/// A perceptron on those features, with one output for each learned Flaw, and plain rules for pictures
/// unlike any that the detectors learned from.
class QualityClassifier {
 public:
  /// Above a half, since clearing a picture that shows no retina is worse than asking for another.
  static constexpr float kPassMark = 0.75F;

  explicit QualityClassifier(const Weights& weights) : network_(weights, "quality") {}

  [[nodiscard]] Quality judge(const Scene& scene);

 private:
  RowNetwork network_;
};

}  // namespace saccade
