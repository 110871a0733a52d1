#include "extract/retina/detectors/maps.h"

#include <opencv2/imgproc.hpp>

namespace saccade {

cv::Matx23f chained(const cv::Matx23f& first, const cv::Matx23f& second) {
  const auto& f = first.val;
  return second * cv::Matx33f(f[0], f[1], f[2], f[3], f[4], f[5], 0, 0, 1);
}

cv::Matx23f inverted(const cv::Matx23f& affine) {
  cv::Matx23f inverse;
  cv::invertAffineTransform(affine, inverse);
  return inverse;
}

cv::Matx23f scaling_between(cv::Size from, cv::Size to) {
  const float x = static_cast<float>(to.width) / static_cast<float>(from.width);
  const float y = static_cast<float>(to.height) / static_cast<float>(from.height);
  return {x, 0, (x - 1) / 2, 0, y, (y - 1) / 2};
}

cv::Mat resized(const cv::Mat& map, int side) {
  // OpenCV averages with SIMD only when it halves.
  if (map.cols > 2 * side && map.cols % (2 * side) == 0) return resized(resized(map, map.cols / 2), side);
  cv::Mat result;
  cv::resize(map, result, {side, side}, 0, 0, side < map.cols ? cv::INTER_AREA : cv::INTER_LINEAR);
  return result;
}

cv::Mat blurred(const cv::Mat& map, double sigma) {
  const int taps = 2 * cvCeil(2.5 * sigma) + 1;
  cv::Mat result;
  cv::GaussianBlur(map, result, {taps, taps}, sigma);
  return result;
}

cv::Mat blurred_within(const cv::Mat& map, const cv::Mat1f& weight, double sigma) {
  constexpr double kPrior = 1e-5;  // far from any set pixel, the result falls back to their mean
  cv::Mat weights;
  cv::merge(std::vector<cv::Mat>(map.channels(), weight), weights);
  const cv::Mat weighted = map.mul(weights);
  const cv::Scalar mean = cv::sum(weighted) / std::max(cv::sum(weight)[0], kPrior);
  return (blurred(weighted, sigma) + mean * kPrior) / (blurred(weights, sigma) + cv::Scalar::all(kPrior));
}

float quantile(std::vector<float>& values, float q) {
  if (values.empty()) return 0;
  const auto nth = values.begin() + static_cast<std::ptrdiff_t>(q * static_cast<float>(values.size() - 1));
  std::nth_element(values.begin(), nth, values.end());
  return *nth;
}

std::vector<float> values_within(const cv::Mat1f& map, const cv::Mat1b& mask) {
  std::vector<float> values;
  values.reserve(map.total());
  for (int y = 0; y < map.rows; ++y) {
    for (int x = 0; x < map.cols; ++x) {
      if (mask(y, x) != 0) values.push_back(map(y, x));
    }
  }
  return values;
}

}  // namespace saccade
