#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "base/random.h"
#include "extract/retina/detectors/field.h"

namespace saccade {
namespace {

using Points = std::vector<cv::Point2f>;

constexpr float kOnRim = 1.3F;  // pixels
constexpr float kMostStretch = 2.2F;

/// Least squares on x^2 + a y^2 + b x + c y + d = 0, with a = 1 for a circle.
std::optional<Aperture> solve(const Points& points, bool round) {
  cv::Matx44d normal;
  cv::Vec4d right;
  for (const cv::Point2d p : points) {
    const cv::Vec4d terms(round ? 0 : p.y * p.y, p.x, p.y, 1);
    normal += terms * terms.t();
    right -= terms * (p.x * p.x + (round ? p.y * p.y : 0));
  }
  if (round) normal(0, 0) = right[0] = 1;
  const cv::Vec4d k = normal.solve(right, cv::DECOMP_LU);
  if (!(k[0] > 1 / (kMostStretch * kMostStretch) && k[0] < kMostStretch * kMostStretch)) return std::nullopt;
  const cv::Point2d centre(-k[1] / 2, -k[2] / (2 * k[0]));
  const double squared = centre.x * centre.x + k[0] * centre.y * centre.y - k[3];
  if (!(squared > 1)) return std::nullopt;
  return Aperture{centre, cv::Size2d(std::sqrt(squared), std::sqrt(squared / k[0]))};
}

/// About how many pixels `point` lies outside the aperture; negative inside.
float beyond(const Aperture& aperture, cv::Point2f point) {
  const float x = (point.x - aperture.centre.x) / aperture.radii.width;
  const float y = (point.y - aperture.centre.y) / aperture.radii.height;
  return (std::sqrt(x * x + y * y) - 1) * (aperture.radii.width + aperture.radii.height) / 2;
}

struct CircleFit {
  Aperture aperture;
  int support = 0;
};

/// RANSAC. Points inside an aperture may be shadows or crops, but lit points well outside speak against it.
CircleFit best_fit(const Points& arcs, bool round, float largest_radius) {
  Random random(0);
  CircleFit best;
  const auto consider = [&](const Points& through) {
    const auto aperture = solve(through, round);
    if (!aperture || std::max(aperture->radii.width, aperture->radii.height) > largest_radius) return;
    int support = 0;
    for (const cv::Point2f point : arcs) {
      const float gap = beyond(*aperture, point);
      support += (std::abs(gap) <= kOnRim ? 1 : 0) - (gap > 3 * kOnRim ? 1 : 0);
    }
    if (support >= best.support) best = {*aperture, support};
  };
  Points sample(round ? 3 : 4);
  for (int trial = 0; trial < 150; ++trial) {
    for (cv::Point2f& point : sample) point = arcs[random.below(arcs.size())];
    consider(sample);
  }
  if (best.support == 0) return best;
  Points on_rim = arcs;
  std::erase_if(on_rim, [&](cv::Point2f point) { return std::abs(beyond(best.aperture, point)) > kOnRim; });
  best.aperture = solve(on_rim, round).value_or(best.aperture);
  return best;
}

}  // namespace

std::optional<Aperture> fit_aperture(const std::vector<cv::Point>& rim) {
  // Straight crops run along the bounding box, and say nothing of the aperture.
  const cv::Rect box = cv::boundingRect(rim);
  const cv::Rect within(box.x + 2, box.y + 2, box.width - 4, box.height - 4);
  Points arcs;
  for (std::size_t i = 0; i < rim.size(); i += 3) {
    if (within.contains(rim[i])) arcs.emplace_back(rim[i]);
  }
  cv::Point2f centre;
  float enclosing = 0;
  cv::minEnclosingCircle(rim, centre, enclosing);

  if (arcs.size() >= 16) {
    const CircleFit circle = best_fit(arcs, true, 1.5F * enclosing);
    const CircleFit ellipse = best_fit(arcs, false, 1.5F * enclosing);
    const CircleFit& best = ellipse.support > 1.25 * circle.support ? ellipse : circle;
    if (best.support >= 0.3 * static_cast<double>(arcs.size())) return best.aperture;
  }
  return std::nullopt;
}

}  // namespace saccade
