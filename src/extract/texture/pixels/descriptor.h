#pragma once

#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

namespace saccade {

struct FrameDescription {
  std::vector<float> features;  ///< Empty if there is nothing to describe.
  std::string flaw;             ///< Why the frame cannot be graded; empty if it can.
};

/// Colour and texture of the clear part of the field of view. It depends on this frame alone.
/// The features are in the order of texture_columns().
[[nodiscard]] FrameDescription describe_frame(const cv::Mat3b& frame);

}  // namespace saccade
