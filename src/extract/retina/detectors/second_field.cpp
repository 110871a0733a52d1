#include <cmath>
#include <opencv2/imgproc.hpp>

#include "extract/retina/detectors/field.h"

namespace saccade {
namespace {

constexpr double kLeastCore = 0.15;  // of the widest; a camera's notch and burnt-in text are far smaller
constexpr double kWaist = 1.1;       // how much wider a core is than what joins it to another
constexpr int kCoarsening = 2;

/// Labels, scales and scans beside a photograph are square and not warm in colour.
bool may_be_field(const cv::Mat3b& picture, const cv::Mat1b& lit, cv::Point centre, int radius) {
  const cv::Rect square =
      cv::Rect(centre.x - radius, centre.y - radius, 2 * radius, 2 * radius) & cv::Rect({}, lit.size());
  const cv::Scalar colour = cv::mean(picture(square), lit(square));
  return colour[0] > 1.2 * colour[2] || cv::countNonZero(lit(square)) < 0.85 * square.area();
}

/// An ellipse may fit two fields that overlap, so only a circle counts.
bool lies_within(const Aperture& aperture, cv::Point2f point) {
  const auto [least, most] = std::minmax(aperture.radii.width, aperture.radii.height);
  return most < 1.1 * least && cv::norm(point - aperture.centre) < least;
}

}  // namespace

bool has_second_field(const cv::Mat3b& picture, const cv::Mat1b& lit,
                      const std::optional<Aperture>& aperture) {
  cv::Mat1b coarse;
  cv::resize(lit, coarse, lit.size() / kCoarsening, 0, 0, cv::INTER_NEAREST);
  cv::copyMakeBorder(coarse, coarse, 1, 1, 1, 1, cv::BORDER_CONSTANT, 0);
  cv::Mat1f depth;
  cv::distanceTransform(coarse, depth, cv::DIST_L2, cv::DIST_MASK_5);
  double deepest = 0;
  cv::Point widest;
  cv::minMaxLoc(depth, nullptr, &deepest, nullptr, &widest);
  const auto in_picture = [](cv::Point point) { return (point - cv::Point(1, 1)) * kCoarsening; };
  cv::Mat1b outside(depth.size(), 255);
  if (aperture && lies_within(*aperture, in_picture(widest)))
    cv::circle(outside, cv::Point(aperture->centre / kCoarsening) + cv::Point(1, 1),
               cvRound(aperture->radii.width / kCoarsening), 0, cv::FILLED);
  double deepest_outside = 0;
  cv::minMaxLoc(depth, nullptr, &deepest_outside, nullptr, nullptr, outside);

  // As the lit area is eroded, one convex field stays in one piece, while fields that touch come apart.
  for (int step = 0; kLeastCore * std::pow(kWaist, step) * deepest < deepest_outside; ++step) {
    const double radius = std::max(2.0, kLeastCore * std::pow(kWaist, step) * deepest);
    cv::Mat1b others = depth > radius / kWaist;
    cv::floodFill(others, widest, 0, nullptr, 0, 0, 8);
    while (cv::countNonZero(others) > 0) {
      double own = 0;
      cv::Point core;
      cv::minMaxLoc(depth, nullptr, &own, nullptr, &core, others);
      if (own < radius) break;
      if (outside(core) != 0 && may_be_field(picture, lit, in_picture(core), cvRound(own * kCoarsening)))
        return true;
      cv::floodFill(others, core, 0, nullptr, 0, 0, 8);
    }
  }
  return false;
}

}  // namespace saccade
