#pragma once

#include "extract/pixels/network.h"
#include "extract/retina/detectors/model_files.h"
#include "extract/retina/detectors/scene.h"

namespace saccade {

/// What the whole-eye network makes of a photograph.
struct Impression {
  std::vector<float> steps;  ///< As in PhotoEvidence.
  std::vector<float> embedding;
  float clarity = 0;  ///< The logit that disease could be seen.
  cv::Mat1f heat;     ///< What each cell of a grid adds to the steps.
};

/// It sees what no detector of spots does: new vessels, fibrous bands, laser scars, and how disease is
/// spread.
class WholeEyeNetwork {
 public:
  explicit WholeEyeNetwork(const ModelFiles& models) : network_(models("eye.onnx")) {}

  [[nodiscard]] Impression look(const cv::Mat3b& colour);

 private:
  Network network_;
};

struct HotSpot {
  static constexpr float kRadius = 96;

  cv::Point2f at;
  float heat;  ///< As a share of the hottest.
};

/// The few cells that count most.
[[nodiscard]] std::vector<HotSpot> hot_spots(const Impression& impression, const Retina& retina);

}  // namespace saccade
