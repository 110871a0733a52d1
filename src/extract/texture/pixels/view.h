#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>

namespace saccade {

/// The field of view of one frame, cut out and brought to a fixed number of pixels, so that neither its
/// borders nor the video's resolution matter.
struct View {
  cv::Mat3b pixels;
  cv::Mat1b clear;  ///< 255 well inside the field, away from glare and overlaid text.
};

/// Nothing if the frame has no field of view.
[[nodiscard]] std::optional<View> view_of(const cv::Mat3b& frame);

}  // namespace saccade
