#include "extract/texture/pixels/view.h"
#include "extract/pixels/field_outline.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace saccade {
namespace {

constexpr double kViewPixels = 96 * 96;

cv::Mat square(int side) { return cv::Mat1b::ones(side, side); }

/// White is glare or text. Bright yellow, green and cyan are text, and pure black is its backing.
cv::Mat1b hidden_in(const cv::Mat3b& field) {
  std::array<cv::Mat, 3> planes;
  cv::split(field, planes.data());
  const auto [red, green, blue] = std::array{planes[0].data, planes[1].data, planes[2].data};
  cv::Mat1b hidden(field.size());
  std::uint8_t* const out = hidden.data;
  const auto is = [](bool truth) {
    return static_cast<std::uint8_t>(truth ? 255 : 0);
  };  // so that it vectorises
  for (std::size_t i = 0, count = hidden.total(); i < count; ++i) {
    out[i] = is(std::min(std::min(red[i], green[i]), blue[i]) >= 205) |
             (is(green[i] >= 190) & is(blue[i] <= 90)) | (is(green[i] >= 170) & is(red[i] <= 110)) |
             is((red[i] | green[i] | blue[i]) <= 3);
  }
  return hidden;
}

}  // namespace

std::optional<View> view_of(const cv::Mat3b& frame) {
  std::vector<cv::Point> outline = field_outline(frame);
  if (outline.empty()) return std::nullopt;
  const cv::Rect box = cv::boundingRect(outline);
  const double scale = std::sqrt(kViewPixels / box.area());
  const cv::Size size(std::max(16, cvRound(box.width * scale)), std::max(16, cvRound(box.height * scale)));

  View view{{}, cv::Mat1b::zeros(size)};
  const cv::Mat3b field = frame(box).clone();  // OpenCV is several times quicker on whole pictures
  cv::resize(field, view.pixels, size, 0, 0, cv::INTER_AREA);
  for (cv::Point& corner : outline) corner = (corner - box.tl()) * scale;
  cv::fillConvexPoly(view.clear, outline, 255);
  cv::erode(view.clear, view.clear, square(7), {-1, -1}, 1, cv::BORDER_CONSTANT, 0);

  cv::Mat1b hidden;
  cv::dilate(hidden_in(field), hidden, square(2 * cvCeil(1.5 / scale) + 1));
  cv::resize(hidden, hidden, size, 0, 0, cv::INTER_NEAREST);
  view.clear &= ~hidden;
  return view;
}

}  // namespace saccade
