#include "extract/retina/detectors/outline.h"

#include <opencv2/imgproc.hpp>

namespace saccade {

Region region_of(const Lesion& lesion, const Scene& scene) {
  // Bounded by the lesion's measured size, or the region would run off along any vessel that it touches.
  const int reach = cvCeil(1.6 * std::sqrt(lesion.area / CV_PI)) + 1;
  const cv::Point centre = cell_of(lesion.spot.at, kSide);
  const cv::Rect box = cv::Rect(centre.x - reach, centre.y - reach, 2 * reach + 1, 2 * reach + 1) &
                       cv::Rect(0, 0, kSide, kSide);
  const cv::Point seed = centre - box.tl();
  cv::Mat1b within = cv::Mat1b::zeros(box.size());
  cv::circle(within, seed, reach, 255, cv::FILLED);

  const cv::Mat1f contrast = scene.flat.green[0](box) * sign_of(lesion.kind);
  const double surround = cv::mean(contrast, ~within)[0];
  cv::Mat1b region = (contrast >= std::min<double>(contrast(seed), (contrast(seed) + surround) / 2)) & within;
  cv::floodFill(region, seed, 1);
  return {box, region == 1};
}

cv::Mat1b lesion_mask(const Examination& found, LesionKind kind, float least) {
  cv::Mat1b mask = cv::Mat1b::zeros(kSide, kSide);
  for (const Lesion& lesion : found.lesions) {
    if (lesion.kind != kind || lesion.probability < least) continue;
    const Region region = region_of(lesion, found.scene);
    mask(region.box) |= region.mask;
  }
  return mask;
}

}  // namespace saccade
