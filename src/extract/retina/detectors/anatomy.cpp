#include "extract/retina/detectors/anatomy.h"

#include <cmath>

namespace saccade {
namespace {

void to_probability(cv::Mat1f logits) {
  logits *= -1;
  cv::exp(logits, logits);
  cv::divide(1.0, logits + 1, logits);
}

/// The centre of mass round the highest cell, which is finer than the cells.
Landmark peak_of(const cv::Mat1f& heat) {
  double highest = 0;
  cv::Point cell;
  cv::minMaxLoc(heat, nullptr, &highest, nullptr, &cell);
  const cv::Rect near = cv::Rect(cell.x - 2, cell.y - 2, 5, 5) & cv::Rect({}, heat.size());
  cv::Point2f sum(cell);
  sum *= 1e-6F;
  float mass = 1e-6F;
  for (int y = near.y; y < near.br().y; ++y) {
    for (int x = near.x; x < near.br().x; ++x) {
      sum += heat(y, x) * cv::Point2f(cv::Point(x, y));
      mass += heat(y, x);
    }
  }
  return {position_of(sum / mass, heat.cols), static_cast<float>(highest)};
}

}  // namespace

cv::Mat1f VesselNetwork::find(const Retina& retina, const Flat& flat) {
  Tensor green(1, 1, kVesselSide, kVesselSide);
  input(flat).copyTo(cv::Mat1f(kVesselSide, kVesselSide, green.values.data()));
  Tensor cells = network_.run(green);
  cv::Mat1f vessels(kVesselSide, kVesselSide);
  for (int y = 0; y < kVesselSide; ++y) {
    const std::size_t row = static_cast<std::size_t>(y / 2) * cells.width;
    const float* even = cells.plane(0, 2 * (y % 2)) + row;
    const float* odd = cells.plane(0, 2 * (y % 2) + 1) + row;
    auto* pairs = vessels.ptr<cv::Vec2f>(y);
    for (int x = 0; x < cells.width; ++x) pairs[x] = {even[x], odd[x]};
  }
  to_probability(vessels);
  return vessels.setTo(0, resized(retina.inside, kVesselSide) == 0);
}

Tensor LandmarkNetwork::input(const Flat& flat, const cv::Mat1f& vessels) {
  Tensor tensor(1, 5, kInputSide, kInputSide);
  const auto plane = [&](int channel) { return cv::Mat1f(kInputSide, kInputSide, tensor.plane(0, channel)); };
  resized(flat.coarse_inside, kInputSide).convertTo(plane(4), CV_32F, 1.0 / 255);
  for (int channel = 0; channel < 2; ++channel) {
    cv::Mat1f light;
    cv::extractChannel(resized(flat.coarse, kInputSide), light, channel);
    cv::log(light + 15, light);
    cv::multiply(light - blurred_within(light, plane(4), 8), plane(4), plane(channel), 4);
  }
  flat.contrast(4, 1).copyTo(plane(2));
  resized(vessels, kInputSide).convertTo(plane(3), CV_32F, 4);
  return tensor;
}

std::array<Landmark, 2> LandmarkNetwork::find(const Flat& flat, const cv::Mat1f& vessels) {
  Tensor heat = network_.run(input(flat, vessels));
  to_probability(cv::Mat1f(2 * kHeatSide, kHeatSide, heat.values.data()));
  return {peak_of(cv::Mat1f(kHeatSide, kHeatSide, heat.plane(0, 0))),
          peak_of(cv::Mat1f(kHeatSide, kHeatSide, heat.plane(0, 1)))};
}

Scene Anatomy::survey(Retina retina) {
  Flat flat = flatten(retina);
  cv::Mat1f vessels = vessels_.find(retina, flat);
  const auto [disc, fovea] = landmarks_.find(flat, vessels);
  return {std::move(retina), std::move(flat), std::move(vessels), disc, fovea};
}

}  // namespace saccade
