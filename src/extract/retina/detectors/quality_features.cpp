#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "extract/retina/detectors/quality.h"

namespace saccade {
namespace {

using Features = std::vector<float>;

void add(Features& features, std::initializer_list<double> values) {
  for (const double value : values) features.push_back(static_cast<float>(value));
}

double share(const cv::Mat1b& holds, const cv::Mat1b& inside) { return cv::mean(holds, inside)[0] / 255; }

/// How much of the field has a confident vessel near it, and how well the vessels hang together.
void add_vessel_tree(const Scene& scene, Features& features) {
  const cv::Mat1b& inside = scene.flat.coarse_inside;
  cv::Mat1b sure = resized(scene.vessels > 0.6F, kSide / 4) > 0;
  cv::Mat1i labels, stats;
  cv::Mat centres;
  const int count = cv::connectedComponentsWithStats(sure, labels, stats, centres);
  std::vector<bool> is_long(count);
  double longest = 0;
  double long_area = 0;
  for (int i = 1; i < count; ++i) {
    const double length = std::hypot(stats(i, cv::CC_STAT_WIDTH), stats(i, cv::CC_STAT_HEIGHT));
    longest = std::max(longest, length);
    is_long[i] = length >= 16;
    long_area += is_long[i] ? stats(i, cv::CC_STAT_AREA) : 0;
  }
  const double area = cv::countNonZero(sure) + 10;
  const double field = 4.0 * cv::countNonZero(inside) + 10;
  add(features,
      {std::sqrt(long_area / field), std::sqrt(area / field), long_area / area, longest / sure.cols});

  cv::Mat1b open(inside.size(), 255);
  for (int y = 0; y < labels.rows; ++y) {
    for (int x = 0; x < labels.cols; ++x) {
      if (is_long[labels(y, x)]) open(y / 2, x / 2) = 0;
    }
  }
  cv::Mat1f gap;
  cv::distanceTransform(open, gap, cv::DIST_L2, cv::DIST_MASK_3);
  std::vector<float> gaps = values_within(cv::min(gap, 64.0), inside);
  for (const float q : {0.25F, 0.5F, 0.75F, 0.95F}) add(features, {std::log1p(quantile(gaps, q))});
}

/// Vessels lose their contrast to haze, and their edges to blur.
void add_vessel_look(const Scene& scene, Features& features) {
  const Flat& flat = scene.flat;
  const cv::Mat1b sure = scene.vessels > 0.6F;
  const cv::Mat1f unsmoothed = flat.contrast(1, 1);
  const double green = std::max(-cv::mean(unsmoothed, sure)[0], 0.05);
  const double smoothed = -cv::mean(flat.green[1], sure)[0];
  add(features, {std::log(flat.unit), std::log(green * flat.unit), std::clamp(smoothed / green, 0.0, 1.2)});
  // Fine against coarse detail; and bright detail, of which a retina has little.
  const auto energy = [&](int level) {
    return cv::norm(flat.contrast(level, 1), flat.green[level], cv::NORM_L1) /
               flat.green[level].size().area() +
           1e-3;
  };
  const cv::Mat1f& coarse = flat.green[3];
  add(features,
      {std::log(energy(1) / energy(2)), std::log(energy(2) / energy(3)), std::log(energy(2) * flat.unit),
       std::log(cv::mean(cv::max(coarse, 0.0), flat.coarse_inside)[0] * flat.unit + 1e-3)});
}

void add_exposure(const Flat& flat, Features& features) {
  const cv::Mat1b& inside = flat.coarse_inside;
  std::array<cv::Mat1f, 3> rgb;
  cv::split(flat.coarse, rgb.data());
  const cv::Mat1f light = (rgb[0] + rgb[1]) / 2;
  std::vector<float> lights = values_within(light, inside);
  for (const float q : {0.05F, 0.25F, 0.5F, 0.95F}) add(features, {std::log(quantile(lights, q) + 5)});
  add(features, {share(rgb[1] > 235, inside), share(light < 18, inside)});

  // Hue says little, as cameras differ, but a retina is never blue or grey, and has one hue throughout.
  const cv::Mat1f total = rgb[0] + rgb[1] + rgb[2] + 30;
  for (const cv::Mat1f& hue : {cv::Mat1f((rgb[0] - rgb[2]) / total), cv::Mat1f((rgb[0] - rgb[1]) / total)}) {
    std::vector<float> hues = values_within(hue, inside);
    add(features,
        {std::clamp(quantile(hues, 0.5F), -0.1F, 0.1F), quantile(hues, 0.9F) - quantile(hues, 0.1F)});
  }
}

}  // namespace

std::vector<float> quality_features(const Scene& scene) {
  Features features;
  add_vessel_tree(scene, features);
  const double circle = std::numbers::pi * kSide * kSide / 4;
  add(features, {std::min(cv::countNonZero(scene.retina.inside) / circle, 0.5),
                 std::min(scene.retina.resolution, 0.45F), scene.disc.confidence, scene.fovea.confidence});
  add_vessel_look(scene, features);
  add_exposure(scene.flat, features);
  return features;
}

}  // namespace saccade
