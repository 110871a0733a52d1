#pragma once

#include <opencv2/core/mat.hpp>

#include "extract/describer.h"

namespace saccade {

/// Shares its memory, which must not be written to.
[[nodiscard]] inline cv::Mat3b pixels_of(const Picture& picture) {
  return cv::Mat(picture.height, picture.width, CV_8UC3, const_cast<std::uint8_t*>(picture.rgb.data()));
}

/// Requires that `pixels` has no gaps between its rows.
[[nodiscard]] inline Picture picture_of(const cv::Mat3b& pixels, cv::Size own_size) {
  return {{pixels.data, 3 * pixels.total()}, pixels.cols, pixels.rows, own_size.width, own_size.height};
}

}  // namespace saccade
