#pragma once

#include <opencv2/core.hpp>
#include <vector>

namespace saccade {

/// The field of view of a video's frame: the convex hull of the largest patch that is neither black nor the
/// border's plain colour. Empty if there is next to none.
[[nodiscard]] std::vector<cv::Point> field_outline(const cv::Mat3b& whole);

}  // namespace saccade
