#pragma once

#include <opencv2/core.hpp>
#include <vector>

namespace saccade {

/// How a picture's colours are spread, at two scales. A network that learned from everyday objects was taught
/// to disregard colour, and so overlooks a plain red patch. `hidden` is left out, and is in shares of the
/// sides.
[[nodiscard]] std::vector<float> colour_spread(const cv::Mat3b& picture, cv::Rect2f hidden = {});

}  // namespace saccade
