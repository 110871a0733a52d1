#include "extract/texture/pixels/view.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace saccade {
namespace {

constexpr double kViewPixels = 96 * 96;
constexpr int kBlack = 10;

cv::Mat1b within(const cv::Mat& pixels, const cv::Scalar& low, const cv::Scalar& high) {
  cv::Mat1b mask;
  cv::inRange(pixels, low, high, mask);
  return mask;
}

cv::Mat square(int side) { return cv::Mat1b::ones(side, side); }

/// The colour of the frame's corners, if at least two share one that is plain and is no tissue's.
std::optional<cv::Scalar> border_colour(const cv::Mat3b& frame) {
  const int side = std::max(1, std::min(frame.cols, frame.rows) / 30);
  std::vector<cv::Scalar> plain;
  for (const int x : {0, frame.cols - side}) {
    for (const int y : {0, frame.rows - side}) {
      cv::Scalar mean, spread;
      cv::meanStdDev(frame({x, y, side, side}), mean, spread);
      const auto [least, most] = std::minmax({mean[0], mean[1], mean[2]});
      const bool tissue = mean[0] == most && most - least > 24;
      if (tissue || cv::norm(spread) > 3) continue;
      if (std::ranges::any_of(plain, [&](const cv::Scalar& other) { return cv::norm(other - mean) < 5; }))
        return mean;
      plain.push_back(mean);
    }
  }
  return std::nullopt;
}

/// In the whole frame's pixels, though a rough copy is enough to find it.
std::vector<cv::Point> field_outline(const cv::Mat3b& whole) {
  const int step = std::max(1, std::min(whole.cols, whole.rows) / 90);
  cv::Mat3b frame;
  cv::resize(whole({0, 0, whole.cols / step * step, whole.rows / step * step}), frame, whole.size() / step, 0,
             0, cv::INTER_NEAREST);
  cv::Mat1b outside = within(frame, cv::Scalar::all(0), cv::Scalar::all(kBlack));
  if (const auto border = border_colour(frame))
    outside |= within(frame, *border - cv::Scalar::all(8), *border + cv::Scalar::all(8));
  // Closing takes away all that is as thin as the strokes of text.
  cv::morphologyEx(outside, outside, cv::MORPH_CLOSE, square(std::min(frame.cols, frame.rows) / 45 * 2 + 1));
  std::vector<std::vector<cv::Point>> patches;
  cv::findContours(~outside, patches, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
  std::vector<cv::Point> hull;
  if (!patches.empty())
    cv::convexHull(
        *std::ranges::max_element(patches, {}, [](const auto& patch) { return cv::contourArea(patch); }),
        hull);
  for (cv::Point& corner : hull) corner *= step;
  return hull;
}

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
  if (outline.size() < 3 ||
      cv::contourArea(outline) < std::max(256.0, 0.02 * static_cast<double>(frame.total())))
    return std::nullopt;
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
