#pragma once

#include <array>
#include <opencv2/core/mat.hpp>

#include "extract/retina/detectors/retina.h"

namespace saccade {

/// A retina with its lighting and pigment divided out. The unit of contrast is how dark this photograph's
/// own vessels are, so that cameras and eyes become comparable. Outside the field the contrast is zero.
struct Flat {
  static constexpr int kLevels = 5;
  static constexpr int kScales = 4;
  static constexpr int kCoarseSide = 128;
  /// A byte holds kZero + kUnit * contrast.
  static constexpr float kZero = 96;
  static constexpr float kUnit = 32;

  std::array<cv::Mat3b, kLevels> colour;  ///< Each level half as wide as the one before.
  std::array<cv::Mat1f, kScales> green;   ///< The contrast of green at the same levels, lightly smoothed.
  cv::Mat3f coarse;                       ///< The photograph itself at kCoarseSide, filled in outside.
  cv::Mat3f background;                   ///< What was divided out, at kCoarseSide.
  cv::Mat1b coarse_inside;                ///< Cells wholly in the field, at kCoarseSide.
  float unit = 1;                         ///< One unit of contrast as a share of the background.

  static float contrast_of(std::uint8_t byte) { return (static_cast<float>(byte) - kZero) / kUnit; }
  /// One channel of one level as contrast, not smoothed.
  [[nodiscard]] cv::Mat1f contrast(int level, int channel) const;
};

[[nodiscard]] Flat flatten(const Retina& retina);

}  // namespace saccade
