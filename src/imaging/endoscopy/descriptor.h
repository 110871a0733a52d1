#pragma once

#include <opencv2/core/mat.hpp>

#include "core/table/feature_table.h"

namespace saccade {

struct FrameDescription {
  std::vector<float> features;  ///< Empty if there is nothing to describe.
  std::string flaw;             ///< Why the frame cannot be graded; empty if it can.
};

[[nodiscard]] const Extractor& frame_extractor();

/// Colour and texture of the clear part of the field of view. It depends on this frame alone.
[[nodiscard]] FrameDescription describe_frame(const cv::Mat3b& frame);

}  // namespace saccade
