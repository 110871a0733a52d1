#pragma once

#include "extract/retina/detectors/maps.h"
#include "train/other_camera.h"

namespace saccade {

/// The distance from a place in a view to the nearest lesion of this kind, in the source's working pixels.
[[nodiscard]] inline float gap_to_lesion(const DataSet& source, const View& view, LesionKind kind,
                                         cv::Point2f at) {
  const cv::Mat1f& gap = source.lesion_gap[kind];
  return gap.empty() ? kSide : value_at(gap, view.to_source * at);
}

/// A gap at which a candidate is neither a lesion nor clear of one.
constexpr float kDoubtfulGap = 4;

/// 1 on a lesion and 0 clear of any. Nothing just beside one, where outlines are not to be trusted.
[[nodiscard]] inline std::optional<float> lesion_target(float gap) {
  if (gap <= 2) return 1.F;
  if (gap > 5) return 0.F;
  return std::nullopt;
}

}  // namespace saccade
