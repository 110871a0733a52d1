#pragma once

#include <optional>

#include "extract/retina/detectors/flat.h"
#include "extract/retina/detectors/maps.h"
#include "extract/retina/detectors/retina.h"

namespace saccade {

constexpr int kVesselSide = kSide / 2;
/// The usual radius of an optic disc in a 45 to 50 degree field, in working pixels.
constexpr float kDiscRadius = 78;

struct Landmark {
  cv::Point2f at;
  float confidence = 0;  ///< Low where it is out of view or hidden.

  [[nodiscard]] bool seen() const { return confidence >= 0.1F; }
};

/// A photograph with its normal anatomy found: what the lesion detectors and the quality classifier look at.
struct Scene {
  Retina retina;
  Flat flat;
  cv::Mat1f vessels;  ///< Each pixel's probability, kVesselSide wide.
  Landmark disc;
  Landmark fovea;
};

}  // namespace saccade
