#include "extract/retina/detectors/specks.h"

#include <opencv2/imgproc.hpp>

#include "extract/retina/detectors/maps.h"

namespace saccade {
namespace {
/// Small, round enough, and nearly as dark in red as in green.
bool is_speck(const Lesion& lesion) {
  constexpr std::size_t kElongation = 1, kInRed = 3;
  static_assert(kLookNames[kElongation] == "elongation" && kLookNames[kInRed] == "in_red");
  return lesion.kind == kRed && lesion.spot.level <= 2 && lesion.look[kInRed] > 0.8F &&
         lesion.look[kElongation] < 1.3F;
}

}  // namespace

cv::Mat3b without_specks(const Flat& flat, std::span<const Lesion> lesions) {
  cv::Mat3b clean = flat.colour[1].clone();
  for (const Lesion& lesion : lesions) {
    if (!is_speck(lesion)) continue;
    const int radius = cvRound(lesion.radius() / 2 * 1.2F + 1.5F), reach = 2 * radius;
    const cv::Point at = cell_of(lesion.spot.at, clean.cols);
    const cv::Rect box =
        cv::Rect(at.x - reach, at.y - reach, 2 * reach + 1, 2 * reach + 1) & cv::Rect({}, clean.size());
    cv::Mat1f kept(box.size(), 1);
    cv::circle(kept, at - box.tl(), radius, 0, cv::FILLED);
    cv::Mat filled;
    clean(box).convertTo(filled, CV_32F);
    blurred_within(filled, kept, radius / 2.0).convertTo(filled, CV_8U);
    filled.copyTo(clean(box), kept == 0);
  }
  return clean;
}

}  // namespace saccade
