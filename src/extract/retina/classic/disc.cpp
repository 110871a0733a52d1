#include "extract/retina/classic/disc.h"

#include <opencv2/imgproc.hpp>

namespace saccade {
namespace {

constexpr int kGrid = DiscMeasures::kGridSide;

std::vector<cv::Mat1f> brightness_maps(const Flat& flat, const cv::Mat1f& weight) {
  std::vector<cv::Mat1f> maps;
  for (int channel = 0; channel < 2; ++channel) {
    cv::Mat1f light;
    cv::extractChannel(resized(flat.coarse, kGrid), light, channel);
    cv::log(light + 15, light);
    const cv::Mat1f wide = blurred_within(light, weight, 9);
    for (const double sigma : {1.2, 3.0}) maps.emplace_back(blurred_within(light, weight, sigma) - wide);
  }
  maps.emplace_back(blurred_within(resized(cv::abs(flat.green[3]), kGrid), weight, 2.5));
  return maps;
}

/// Thick vessels leave the disc upwards and downwards, so their width and direction mark it.
std::vector<cv::Mat1f> vessel_maps(const cv::Mat1f& vessels, const cv::Mat1f& weight) {
  const cv::Mat1f soft = blurred(resized(vessels, 4 * kGrid), 1);
  cv::Mat1f dx, dy;
  cv::Sobel(soft, dx, CV_32F, 1, 0);
  cv::Sobel(soft, dy, CV_32F, 0, 1);
  const cv::Mat1f upright = resized(dx.mul(dx), kGrid);
  std::vector<cv::Mat1f> maps;
  for (const cv::Mat1f& measure :
       {cv::Mat1f(resized(soft, kGrid)), cv::Mat1f(resized(soft.mul(soft).mul(soft), kGrid)), upright,
        cv::Mat1f(resized(dy.mul(dy), kGrid))}) {
    for (const double sigma : {2.0, 5.0}) maps.emplace_back(blurred_within(measure, weight, sigma));
  }
  cv::Mat1f trunk;
  cv::GaussianBlur(upright, trunk, {}, 2, 6);
  maps.push_back(trunk);
  return maps;
}

}  // namespace

DiscMeasures measure_for_disc(const Flat& flat, const cv::Mat1f& vessels) {
  const cv::Mat1b inside = resized(flat.coarse_inside, kGrid) == 255;
  cv::Mat1f weight;
  inside.convertTo(weight, CV_32F, 1.0 / 255);
  std::vector<cv::Mat1f> maps = brightness_maps(flat, weight);
  std::ranges::move(vessel_maps(vessels, weight), std::back_inserter(maps));

  DiscMeasures measures;
  cv::findNonZero(inside, measures.cells);
  measures.rows = Rows(maps.size(), measures.cells.size());
  for (std::size_t j = 0; j < maps.size(); ++j) {
    // Each measure is relative to this photograph's own, since the disc is the place that stands out.
    cv::Scalar mean, deviation;
    cv::meanStdDev(maps[j], mean, deviation, inside);
    for (std::size_t i = 0; i < measures.cells.size(); ++i) {
      measures.rows[i][j] =
          static_cast<float>((maps[j](measures.cells[i]) - mean[0]) / (deviation[0] + 1e-6));
    }
  }
  return measures;
}

Landmark regress_disc(const Knn& knn, const Flat& flat, const cv::Mat1f& vessels) {
  const DiscMeasures measures = measure_for_disc(flat, vessels);
  const std::vector<float> distances = knn.predict(measures.rows);
  cv::Mat1f nearness = cv::Mat1f::zeros(kGrid, kGrid);
  for (std::size_t i = 0; i < distances.size(); ++i) nearness(measures.cells[i]) = 1 - distances[i];
  double highest = 0;
  cv::Point cell;
  cv::minMaxLoc(blurred(nearness, 1.5), nullptr, &highest, nullptr, &cell);
  return {position_of(cell, kGrid), static_cast<float>(highest)};
}

}  // namespace saccade
