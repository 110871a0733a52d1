#include "extract/retina/detectors/field.h"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

#include "extract/retina/detectors/maps.h"

namespace saccade {
namespace {

constexpr int kSearchSide = 512;
constexpr int kBrightestBlack = 48;

std::array<cv::Point, 4> corners(const cv::Mat& picture) {
  const int right = picture.cols - 2;
  const int bottom = picture.rows - 2;
  return {{{1, 1}, {right, 1}, {1, bottom}, {right, bottom}}};
}

/// The page that a photograph was exported on: even colour that spreads from a corner and is not the warm
/// colour of a retina. It is widened, since its edge blends into the picture.
cv::Mat1b page_around(const cv::Mat3b& small) {
  cv::Mat1b page = cv::Mat1b::zeros(small.rows + 2, small.cols + 2);
  for (const cv::Point corner : corners(small)) {
    const cv::Vec3b& colour = small(corner);
    if (colour[2] <= kBrightestBlack || colour[0] > colour[2] + 12) continue;
    const cv::Scalar tolerance = cv::Scalar::all(16);
    const int how = 4 + (255 << 8) + cv::FLOODFILL_FIXED_RANGE + cv::FLOODFILL_MASK_ONLY;
    cv::floodFill(small.clone(), page, corner, {}, nullptr, tolerance, tolerance, how);
  }
  page = page(cv::Rect(1, 1, small.cols, small.rows)).clone();
  cv::dilate(page, page, cv::Mat1b::ones(5, 5));
  return page;
}

cv::Mat1b lit_area(const cv::Mat3b& small) {
  std::array<cv::Mat1b, 3> channels;
  cv::split(small, channels.data());
  cv::Mat1b value = cv::max(cv::max(channels[0], channels[1]), cv::Mat(channels[2]));
  value.setTo(0, page_around(small));

  std::vector<float> blacks;
  for (const cv::Point corner : corners(small)) {
    const cv::Vec3b& colour = small(corner);
    const int darkest = std::min({colour[0], colour[1], colour[2]});
    blacks.push_back(darkest <= kBrightestBlack ? static_cast<float>(darkest) : 0);
  }
  const float black = quantile(blacks, 0.5F);
  std::vector<float> middle;
  for (int y = small.rows / 4; y < small.rows * 3 / 4; y += 2) {
    for (int x = small.cols / 4; x < small.cols * 3 / 4; x += 2) middle.push_back(value(y, x));
  }
  cv::Mat1b lit = value > black + std::max(5.F, 0.1F * (quantile(middle, 0.5F) - black));
  cv::morphologyEx(lit, lit, cv::MORPH_OPEN, cv::Mat1b::ones(9, 9));  // removes text and frames
  return lit;
}

Aperture circle_round(const std::vector<cv::Point>& rim) {
  cv::Point2f centre;
  float radius = 0;
  cv::minEnclosingCircle(rim, centre, radius);
  return {centre, {radius, radius}};
}

}  // namespace

std::optional<Field> find_field(const cv::Mat3b& picture) {
  const double shrink =
      std::min(1.0, static_cast<double>(kSearchSide) / std::max(picture.cols, picture.rows));
  const cv::Size size(cvRound(picture.cols * shrink), cvRound(picture.rows * shrink));
  if (std::min(size.width, size.height) < 16) return std::nullopt;
  cv::Mat3b small;
  cv::resize(picture, small, size, 0, 0, cv::INTER_LINEAR);
  cv::medianBlur(small, small, 3);

  std::vector<std::vector<cv::Point>> rims;
  cv::findContours(lit_area(small), rims, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_NONE);
  const auto area = [](const std::vector<cv::Point>& rim) { return cv::contourArea(rim); };
  const auto largest = std::ranges::max_element(rims, {}, area);
  if (largest == rims.end() || area(*largest) < 0.02 * size.area()) return std::nullopt;

  const cv::Matx23f to_picture = scaling_between(size, picture.size());
  const std::optional<Aperture> aperture = fit_aperture(*largest);
  const Aperture fitted = aperture ? *aperture : circle_round(*largest);
  cv::Mat1b filled = cv::Mat1b::zeros(size);
  cv::drawContours(filled, rims, -1, 255, cv::FILLED);
  Field field{{to_picture * fitted.centre,
               {fitted.radii.width * to_picture(0, 0), fitted.radii.height * to_picture(1, 1)}},
              {},
              !has_second_field(small, filled, aperture)};
  std::vector<cv::Point> hull;
  cv::convexHull(*largest, hull);
  for (const cv::Point point : hull) field.outline.push_back(to_picture * cv::Point2f(point));
  return field;
}

}  // namespace saccade
