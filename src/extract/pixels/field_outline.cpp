#include "extract/pixels/field_outline.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <optional>

namespace saccade {
namespace {

constexpr int kBlack = 10;

cv::Mat1b in_range(const cv::Mat& pixels, const cv::Scalar& low, const cv::Scalar& high) {
  cv::Mat1b mask;
  cv::inRange(pixels, low, high, mask);
  return mask;
}

/// The colour of the frame's corners, if at least two share one that is plain and is no tissue's.
std::optional<cv::Scalar> border_colour(const cv::Mat3b& frame) {
  const int side = std::max(1, std::min(frame.cols, frame.rows) / 30);
  std::vector<cv::Scalar> plain;
  for (const int x : {0, frame.cols - side}) {
    for (const int y : {0, frame.rows - side}) {
      cv::Scalar mean, spread;
      cv::meanStdDev(frame({x, y, side, side}), mean, spread);
      const auto [least, most] = std::minmax({mean[0], mean[1], mean[2]});
      const bool tissue = mean[0] == most && most - least > 24;
      if (tissue || cv::norm(spread) > 3) continue;
      if (std::ranges::any_of(plain, [&](const cv::Scalar& other) { return cv::norm(other - mean) < 5; }))
        return mean;
      plain.push_back(mean);
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<cv::Point> field_outline(const cv::Mat3b& whole) {
  const int step = std::max(1, std::min(whole.cols, whole.rows) / 90);
  cv::Mat3b frame;
  cv::resize(whole({0, 0, whole.cols / step * step, whole.rows / step * step}), frame, whole.size() / step, 0,
             0, cv::INTER_NEAREST);
  cv::Mat1b outside = in_range(frame, cv::Scalar::all(0), cv::Scalar::all(kBlack));
  if (const auto border = border_colour(frame))
    outside |= in_range(frame, *border - cv::Scalar::all(8), *border + cv::Scalar::all(8));
  // Closing takes away all that is as thin as the strokes of text.
  const int stroke = std::min(frame.cols, frame.rows) / 45 * 2 + 1;
  cv::morphologyEx(outside, outside, cv::MORPH_CLOSE, cv::Mat1b::ones(stroke, stroke));
  std::vector<std::vector<cv::Point>> patches;
  cv::findContours(~outside, patches, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
  std::vector<cv::Point> hull;
  if (!patches.empty())
    cv::convexHull(
        *std::ranges::max_element(patches, {}, [](const auto& patch) { return cv::contourArea(patch); }),
        hull);
  for (cv::Point& corner : hull) corner *= step;
  const double least = std::max(256.0, 0.02 * static_cast<double>(whole.total()));
  if (hull.size() < 3 || cv::contourArea(hull) < least) hull.clear();
  return hull;
}

}  // namespace saccade
