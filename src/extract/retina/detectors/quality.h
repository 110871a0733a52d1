#pragma once

#include <vector>

#include "extract/pixels/network.h"
#include "extract/retina/detectors/model_files.h"
#include "extract/retina/detectors/scene.h"
#include "extract/retina/findings.h"

namespace saccade {

/// What a grader checks: can the vessels be followed in every part of the field, are they sharp,
/// are the disc and fovea there, and is the exposure even?
/// The first is the square root of the share of the field that traceable vessels cover.
[[nodiscard]] std::vector<float> quality_features(const Scene& scene);

/// A perceptron on those features, with one output for each learned Flaw, and plain rules for pictures
/// unlike any that the detectors learned from.
class QualityClassifier {
 public:
  /// Above a half, since clearing a picture that shows no retina is worse than asking for another.
  static constexpr float kPassMark = 0.75F;

  explicit QualityClassifier(const ModelFiles& models) : network_(models("quality.onnx")) {}

  [[nodiscard]] Quality judge(const Scene& scene);

 private:
  Network network_;
};

/// Adds the whole-eye network's opinion. That learned from readers of real photographs what can be seen
/// through haze, while the classifier, which learned from simulated flaws, knows better what is no retina.
/// Only a picture with a plain disc, such as a badly diseased eye's, is saved from that verdict.
[[nodiscard]] Quality with_clarity(Quality quality, float clarity, bool plain_disc);

}  // namespace saccade
