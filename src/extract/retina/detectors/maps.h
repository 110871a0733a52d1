#pragma once

#include <algorithm>
#include <opencv2/core.hpp>
#include <vector>

// Square maps of the retina at any resolution, all addressed in working pixels.
namespace saccade {

/// The width of the field of view in working pixels. Every length in the detectors is in these.
constexpr int kSide = 1024;

[[nodiscard]] inline cv::Point2f operator*(const cv::Matx23f& affine, cv::Point2f p) {
  return {affine(0, 0) * p.x + affine(0, 1) * p.y + affine(0, 2),
          affine(1, 0) * p.x + affine(1, 1) * p.y + affine(1, 2)};
}

/// The map that applies `first` and then `second`.
[[nodiscard]] cv::Matx23f chained(const cv::Matx23f& first, const cv::Matx23f& second);
[[nodiscard]] cv::Matx23f inverted(const cv::Matx23f& affine);

/// From pixel centres in a picture to those in a resized copy, as cv::resize has them.
[[nodiscard]] cv::Matx23f scaling_between(cv::Size from, cv::Size to);

/// Averages when it shrinks and interpolates when it grows.
[[nodiscard]] cv::Mat resized(const cv::Mat& map, int side);
[[nodiscard]] cv::Mat blurred(const cv::Mat& map, double sigma);

/// The Gaussian mean of the pixels where `weight` (0 to 1) is set, which also fills the gaps between them.
[[nodiscard]] cv::Mat blurred_within(const cv::Mat& map, const cv::Mat1f& weight, double sigma);

/// The value below which the share `q` of `values` lies; 0 if there are none. Reorders them.
[[nodiscard]] float quantile(std::vector<float>& values, float q);
[[nodiscard]] std::vector<float> values_within(const cv::Mat1f& map, const cv::Mat1b& mask);

/// The pixel of a map `side` wide that holds a working position.
[[nodiscard]] inline cv::Point cell_of(cv::Point2f at, int side) {
  const float scale = static_cast<float>(side) / kSide;
  return {std::clamp(cvFloor((at.x + 0.5F) * scale), 0, side - 1),
          std::clamp(cvFloor((at.y + 0.5F) * scale), 0, side - 1)};
}

/// The working position of a place in a map `side` wide.
[[nodiscard]] inline cv::Point2f position_of(cv::Point2f cell, int side) {
  const float scale = kSide / static_cast<float>(side);
  return {(cell.x + 0.5F) * scale - 0.5F, (cell.y + 0.5F) * scale - 0.5F};
}

template <typename T>
[[nodiscard]] const T& value_at(const cv::Mat_<T>& map, cv::Point2f at) {
  return map(cell_of(at, map.cols));
}

}  // namespace saccade
