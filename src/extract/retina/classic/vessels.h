#pragma once

#include "extract/retina/classic/jets.h"
#include "learn/learners/knn.h"

namespace saccade {

/// Vessels by pixel classification: Gaussian derivatives into kNN. The map is kVesselSide wide.
[[nodiscard]] cv::Mat1f classify_vessels(const Knn& knn, const Retina& retina, const Jets& jets);

}  // namespace saccade
