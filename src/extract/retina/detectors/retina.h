#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>

namespace saccade {

/// A photograph with its field of view made round and scaled to the working size.
struct Retina {
  cv::Mat3b colour;
  cv::Mat1b inside;        ///< 255 in the field, short of its soft rim.
  cv::Matx23f to_picture;  ///< From working pixels to those of the picture that it came from.
  float resolution = 1;    ///< Picture pixels to a working pixel, at most 1.
  bool alone = true;       ///< Whether the picture shows no other field.
};

/// Nothing if the picture has no field of view.
[[nodiscard]] std::optional<Retina> normalise(const cv::Mat3b& picture);

}  // namespace saccade
