#pragma once

#include "extract/retina/findings.h"
#include "research/draw/paint.h"

namespace saccade {

/// A square shot before the sensor: its light from 0 to 1, and where the camera's aperture lets it through.
struct Shot {
  cv::Mat3f light;
  cv::Mat1b aperture;
};

/// Spoils a shot as happens in a clinic. Up to a `severity` of about 0.3 a grader would still accept it;
/// from 0.55 to 1 nobody could. Only blur, haze, dark, glare and field do anything.
void spoil(Shot& shot, Flaw flaw, float severity, Random& random);

/// Adds what a camera and not the eye puts in a picture: dust, lens reflections, shadows and a bright rim.
void add_artefacts(cv::Mat3f& light, Random& random);

/// The sensor: noise with this standard deviation in grey levels, and black outside the aperture.
[[nodiscard]] cv::Mat3b expose(const Shot& shot, float noise, Random& random);

/// Burns a date into a corner, from where it may run into the field.
void stamp_date(cv::Mat3b& picture, Random& random);

}  // namespace saccade
