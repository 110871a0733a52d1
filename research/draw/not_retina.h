#pragma once

#include "research/draw/paint.h"

namespace saccade {

enum class Subject { face, outer_eye, clutter, page, texture };
constexpr int kSubjects = 5;

/// A picture of the kind that reaches a screening folder by mistake.
[[nodiscard]] cv::Mat3b draw_not_retina(Subject subject, Random& random);

}  // namespace saccade
