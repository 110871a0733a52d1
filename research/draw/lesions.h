#pragma once

#include "research/draw/eye.h"
#include "research/draw/paint.h"

namespace saccade {

/// What lesions keep clear of. Places are shares of the picture's width.
struct DrawnAnatomy {
  cv::Mat1f vessels;
  cv::Point2f disc;
  cv::Point2f fovea;
};

/// Paints the microaneurysms, haemorrhages and exudates of a grade, and returns where they are.
std::vector<DrawnLesion> draw_lesions(cv::Mat3f& light, int grade, const DrawnAnatomy& anatomy,
                                      Random& random);

}  // namespace saccade
