#pragma once

#include <opencv2/core.hpp>

#include "base/random.h"

// Brushes for pictures whose light runs from 0 to 1. Places and sizes are shares of the picture's width.
namespace saccade {

/// Smooth noise with about `cells` bumps across and a standard deviation near 1.
[[nodiscard]] cv::Mat1f smooth_noise(int side, int cells, Random& random);

/// A point drawn evenly from the disc of this radius round the picture's centre.
[[nodiscard]] cv::Point2f somewhere(Random& random, float radius = 0.5F);

[[nodiscard]] inline cv::Point2f heading(float angle) { return {std::cos(angle), std::sin(angle)}; }

/// A soft-edged ellipse.
struct Blob {
  cv::Point2f centre;
  float radius = 0;
  float softness = 0.3F;  ///< The width of the edge, as a share of the radius.
  float stretch = 1;
  float angle = 0;
};

/// Moves each pixel under `blob` towards gain * pixel + glow, as far as the blob covers it.
void paint(cv::Mat3f& picture, const Blob& blob, const cv::Vec3f& gain, const cv::Vec3f& glow = {});

/// The same under a map of coverage, of any resolution.
void paint(cv::Mat3f& picture, const cv::Mat1f& cover, const cv::Vec3f& gain, const cv::Vec3f& glow = {});

[[nodiscard]] cv::Mat3b to_bytes(const cv::Mat3f& light);
[[nodiscard]] cv::Mat3f to_light(const cv::Mat3b& bytes);

}  // namespace saccade
