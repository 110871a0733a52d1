#pragma once

#include "extract/retina/detectors/scene.h"
#include "learn/learners/knn.h"

namespace saccade {

/// Brightness and vessel measures at the points of a coarse grid inside the field.
struct DiscMeasures {
  static constexpr int kGridSide = 64;
  /// Distances to the disc are cut off here: farther points all look alike.
  static constexpr float kFar = 2.5F * kDiscRadius;

  std::vector<cv::Point> cells;
  Rows rows;
};

[[nodiscard]] DiscMeasures measure_for_disc(const Flat& flat, const cv::Mat1f& vessels);

/// A kNN regressor predicts each point's distance to the disc's centre, as a share of kFar. The disc is
/// where the smoothed prediction is least.
[[nodiscard]] Landmark regress_disc(const Knn& knn, const Flat& flat, const cv::Mat1f& vessels);

}  // namespace saccade
