#include "extract/retina/detectors/macula.h"

#include <opencv2/imgproc.hpp>

namespace saccade {
namespace {

/// The usual way from the disc to the fovea is 400 across and 45 down.
constexpr float kDiscToFovea = 400;

std::optional<cv::Point2f> place_of_fovea(const Scene& scene) {
  // The network finds some fovea even in a crop round the disc, so a doubtful one must lie where a fovea can.
  const double way = cv::norm(scene.fovea.at - scene.disc.at) / kDiscToFovea;
  const float inwards = kSide / 2.F - scene.disc.at.x;
  const bool plain_disc =
      scene.disc.confidence >= 0.75F || (scene.disc.seen() && std::abs(inwards) > 0.75F * kDiscToFovea);
  const bool in_place = plain_disc && way > 0.7 && way < 1.5;
  if (in_place ? scene.fovea.seen() : scene.fovea.confidence >= 0.45F) return scene.fovea.at;
  if (!plain_disc || std::abs(inwards) < kDiscToFovea / 2) return std::nullopt;
  return scene.disc.at + cv::Point2f(std::copysign(kDiscToFovea, inwards), 45);
}

}  // namespace

std::string eye_shown(const Scene& scene) {
  constexpr float kSure = 0.3F;
  const float across = scene.disc.at.x - scene.fovea.at.x;
  if (std::min(scene.disc.confidence, scene.fovea.confidence) < kSure || std::abs(across) < kDiscToFovea / 2)
    return "";
  return across > 0 ? "right" : "left";
}

Macula view_of_macula(const Scene& scene) {
  constexpr int kRadius = static_cast<int>(1.5F * kDiscRadius) * Flat::kCoarseSide / kSide;
  const std::optional<cv::Point2f> fovea = place_of_fovea(scene);
  if (!fovea) return Macula::outside;
  const Flat& flat = scene.flat;
  cv::Mat1b round = cv::Mat1b::zeros(flat.coarse.size());
  cv::circle(round, cell_of(*fovea, Flat::kCoarseSide), kRadius, 255, cv::FILLED);
  round &= flat.coarse_inside;
  if (cv::countNonZero(round) < 0.6 * CV_PI * kRadius * kRadius) return Macula::outside;
  std::array<cv::Mat1f, 3> rgb;
  cv::split(flat.coarse, rgb.data());
  const cv::Mat1f light = rgb[0] + rgb[1];
  std::vector<float> own = values_within(light, round), field = values_within(light, flat.coarse_inside);
  // A healthy macula has about three quarters of the light of the brighter parts.
  const bool in_shadow = quantile(own, 0.33F) < 0.3F * (quantile(field, 0.75F) + 1);
  const bool washed_out = cv::mean(rgb[1] > 235, round)[0] > 0.3 * 255;
  return in_shadow || washed_out ? Macula::hidden : Macula::shown;
}

}  // namespace saccade
