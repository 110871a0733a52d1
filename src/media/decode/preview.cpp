#include <opencv2/imgproc.hpp>

#include "media/decode/decoders.h"

namespace saccade {
namespace {

/// The coarse detail in the middle of what is lit. Black bars, size and rendering hardly change it, and it
/// leaves out the round outline that all photographs of eyes share.
cv::Mat1f coarse_detail(const cv::Mat3b& pixels) {
  cv::Mat1b grey;
  cv::cvtColor(pixels, grey, cv::COLOR_RGB2GRAY);
  cv::resize(grey, grey, {256, 256}, 0, 0, cv::INTER_AREA);
  const cv::Rect lit = cv::boundingRect(cv::Mat(grey > cv::mean(grey)[0] / 4));
  if (lit.empty()) return cv::Mat1f::zeros(24, 24);
  cv::Mat1f detail;
  grey(
      {lit.x + lit.width / 6, lit.y + lit.height / 6, lit.width - lit.width / 3, lit.height - lit.height / 3})
      .convertTo(detail, CV_32F);
  cv::resize(detail, detail, {24, 24}, 0, 0, cv::INTER_AREA);
  cv::Mat1f background;
  cv::blur(detail, background, {3, 3});
  return detail - background;
}

}  // namespace

bool is_preview(const Photograph& other, const Photograph& main) {
  constexpr int kThumbnailSide = 160;  // as in EXIF
  constexpr double kLeastCorrelation = 0.8;
  if (other.own_size.area() >= main.own_size.area()) return false;
  if (std::max(other.own_size.width, other.own_size.height) <= kThumbnailSide) return true;
  const cv::Mat1f one = coarse_detail(other.pixels);
  const cv::Mat1f two = coarse_detail(main.pixels);
  return one.dot(two) > kLeastCorrelation * cv::norm(one) * cv::norm(two);
}

}  // namespace saccade
