#include "extract/encoder/pixels/colour_spread.h"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

#include "extract/encoder/encoder.h"

namespace saccade {
namespace {

/// Their median, and six other quantiles, each also as its distance from the median.
void add_quantiles(std::vector<float>& values, std::vector<float>& features) {
  std::ranges::sort(values);
  const auto at = [&](std::size_t percent) { return values[(values.size() - 1) * percent / 100]; };
  features.push_back(at(50));
  for (const std::size_t percent : {0, 2, 10, 90, 98, 100})
    features.insert(features.end(), {at(percent), at(percent) - at(50)});
}

}  // namespace

std::vector<float> colour_spread(const cv::Mat3b& picture, cv::Rect2f hidden) {
  constexpr float kDark = 16;  // so that noise in the dark has no colour
  std::vector<float> features;
  cv::Mat3b small = picture;
  for (const int side : {28, 14}) {
    cv::resize(small, small, {side, side}, 0, 0, cv::INTER_AREA);
    std::array<std::vector<float>, 4> measures;
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        if (hidden.contains(cv::Point2d(x + 0.5, y + 0.5) / side)) continue;
        const cv::Vec3f colour = cv::Vec3f(small(y, x)) + cv::Vec3f::all(kDark);
        measures[0].push_back(colour[0] / colour[1]);
        measures[1].push_back(colour[2] / colour[1]);
        measures[2].push_back(colour[0] / colour[2]);
        measures[3].push_back(colour[1] / 255);
      }
    }
    for (std::vector<float>& values : measures) add_quantiles(values, features);
  }
  CV_Assert(features.size() == kColourFeatures);
  return features;
}

}  // namespace saccade
