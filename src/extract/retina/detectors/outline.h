#pragma once

#include "extract/retina/detectors/detectors.h"

namespace saccade {

/// From these probabilities a candidate is shown as a lesion, and as a possible one.
constexpr float kLikely = 0.5F;
constexpr float kPossible = 0.2F;

/// The pixels of one lesion. It reaches as far from its candidate as the contrast stays above half.
struct Region {
  cv::Rect box;
  cv::Mat1b mask;  ///< Of the box.
};
[[nodiscard]] Region region_of(const Lesion& lesion, const Scene& scene);

/// The pixels of all lesions of a kind whose probability is at least `least`.
[[nodiscard]] cv::Mat1b lesion_mask(const Examination& found, LesionKind kind, float least);

}  // namespace saccade
