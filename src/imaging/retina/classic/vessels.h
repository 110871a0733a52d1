#pragma once

#include "core/learn/knn.h"
#include "imaging/retina/classic/jets.h"

namespace saccade {

/// Vessels by pixel classification: Gaussian derivatives into kNN. The map is kVesselSide wide.
[[nodiscard]] cv::Mat1f classify_vessels(const Knn& knn, const Retina& retina, const Jets& jets);

}  // namespace saccade
