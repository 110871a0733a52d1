#pragma once

#include <cstdint>
#include <opencv2/core/mat.hpp>
#include <vector>

#include "extract/retina/findings.h"
#include "media/tags.h"

namespace saccade {

struct EyeOptions {
  int grade = 0;  ///< On the international scale: 1 has microaneurysms only; 2 to 4 bleed and leak ever more.
  Eye side = Eye::right;
  Flaw flaw = Flaw::none;     ///< Spoils the shot past grading.
  std::uint64_t patient = 0;  ///< Seeds the pigment, which both eyes share, and with `side` all the rest.
  bool odd_camera = false;    ///< It has a yellow cast, and flecks on its lens that look like exudates.
};

struct DrawnLesion {
  LesionKind kind;
  cv::Point2f at;
  float radius;
};

/// A picture of a retina that never was, with the truth about it in the picture's pixels.
struct DrawnEye {
  cv::Mat3b picture;
  cv::Mat1b field;
  cv::Mat1b vessels;  ///< 255 where a vessel covers at least half of the pixel.
  cv::Point2f disc;
  cv::Point2f fovea;
  std::vector<DrawnLesion> lesions;
};

[[nodiscard]] DrawnEye draw_eye(const EyeOptions& options);

}  // namespace saccade
