#pragma once

#include <opencv2/core.hpp>

#include "media/dicom_outline.h"

namespace saccade {

/// Stored grey values as a viewer shows them: rescaled, through the first window or else stretched to their
/// range, and with MONOCHROME1 inverted.
[[nodiscard]] cv::Mat1b displayed_grey(const cv::Mat& samples, const DicomOutline& outline);

}  // namespace saccade
