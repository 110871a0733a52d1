#include "extract/retina/detectors/retina.h"

#include <opencv2/imgproc.hpp>

#include "extract/retina/detectors/field.h"
#include "extract/retina/detectors/maps.h"

namespace saccade {
namespace {

cv::Rect rounded(cv::Point2f from, cv::Point2f to) { return {cv::Point(from), cv::Point(to)}; }

cv::Matx23f shift_by(cv::Point2f offset) { return {1, 0, offset.x, 0, 1, offset.y}; }

int interpolation(cv::Size from, cv::Size to) {
  if (2 * from.width > 3 * to.width && 2 * from.height > 3 * to.height) return cv::INTER_AREA;
  return from.width < to.width || from.height < to.height ? cv::INTER_CUBIC : cv::INTER_LINEAR;
}

cv::Mat1b field_mask(const Field& field, const cv::Matx23f& to_working, float resolution) {
  std::vector<cv::Point> outline;
  outline.reserve(field.outline.size());
  for (const cv::Point2f point : field.outline) outline.emplace_back(to_working * point);
  cv::Mat1b inside = cv::Mat1b::zeros(kSide, kSide);
  cv::Mat1b circle = cv::Mat1b::zeros(kSide, kSide);
  cv::fillConvexPoly(inside, outline, 255);
  cv::circle(circle, {kSide / 2, kSide / 2}, kSide / 2, 255, cv::FILLED);
  inside &= circle;
  const int margin = std::min(16, cvRound(2 + 2 / resolution));
  cv::erode(inside, inside, cv::Mat1b::ones(2 * margin + 1, 2 * margin + 1), {-1, -1}, 1, cv::BORDER_CONSTANT,
            0);
  return inside;
}

}  // namespace

std::optional<Retina> normalise(const cv::Mat3b& picture) {
  const std::optional<Field> field = find_field(picture);
  if (!field) return std::nullopt;
  const cv::Point2f radii(field->aperture.radii.width, field->aperture.radii.height);
  const cv::Point2f corner = field->aperture.centre - radii + cv::Point2f(0.5F, 0.5F);
  const cv::Rect source = rounded(corner, corner + 2 * radii) & cv::Rect({}, picture.size());
  const auto place = [&](cv::Point p) {
    return cv::Point2f((static_cast<float>(p.x) - corner.x) * kSide / (2 * radii.x),
                       (static_cast<float>(p.y) - corner.y) * kSide / (2 * radii.y));
  };
  const cv::Rect target = rounded(place(source.tl()), place(source.br())) & cv::Rect(0, 0, kSide, kSide);
  if (source.empty() || target.empty()) return std::nullopt;

  Retina retina;
  retina.alone = field->alone;
  retina.colour = cv::Mat3b::zeros(kSide, kSide);
  cv::resize(picture(source), retina.colour(target), target.size(), 0, 0,
             interpolation(source.size(), target.size()));
  retina.to_picture = chained(chained(shift_by(-target.tl()), scaling_between(target.size(), source.size())),
                              shift_by(source.tl()));
  retina.resolution = std::min(1.F, 2 * std::sqrt(radii.x * radii.y) / kSide);
  retina.inside = field_mask(*field, inverted(retina.to_picture), retina.resolution);
  if (cv::countNonZero(retina.inside) < kSide * kSide / 50) return std::nullopt;
  return retina;
}

}  // namespace saccade
