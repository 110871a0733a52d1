#include "research/draw/paint.h"

#include <opencv2/imgproc.hpp>

namespace saccade {
namespace {

void blend(cv::Vec3f& pixel, float cover, const cv::Vec3f& gain, const cv::Vec3f& glow) {
  for (int c = 0; c < 3; ++c) pixel[c] += cover * (pixel[c] * (gain[c] - 1) + glow[c]);
}

}  // namespace

cv::Mat1f smooth_noise(int side, int cells, Random& random) {
  cv::Mat1f noise(cells + 1, cells + 1);
  cv::RNG(random.bits()).fill(noise, cv::RNG::NORMAL, 0, 1.2);
  cv::resize(noise, noise, {side, side}, 0, 0, cv::INTER_CUBIC);
  return noise;
}

cv::Point2f somewhere(Random& random, float radius) {
  const float distance = radius * std::sqrt(random.uniform());
  return cv::Point2f(0.5F, 0.5F) + distance * heading(random.angle());
}

void paint(cv::Mat3f& picture, const Blob& blob, const cv::Vec3f& gain, const cv::Vec3f& glow) {
  const auto side = static_cast<float>(picture.cols);
  const cv::Point2f centre = blob.centre * side - cv::Point2f(0.5F, 0.5F);
  const float radius = blob.radius * side;
  const float edge = std::max(blob.softness * radius, 0.8F);
  const int reach = cvCeil((radius + edge) * std::max(blob.stretch, 1.F)) + 1;
  const cv::Rect box =
      cv::Rect(cv::Point(centre) - cv::Point(reach, reach), cv::Size(2 * reach + 1, 2 * reach + 1)) &
      cv::Rect({}, picture.size());
  const cv::Point2f along = heading(blob.angle);
  for (int y = box.y; y < box.br().y; ++y) {
    for (int x = box.x; x < box.br().x; ++x) {
      const cv::Point2f gap = cv::Point2f(cv::Point(x, y)) - centre;
      const float u = gap.dot(along) / blob.stretch;
      const float v = gap.x * along.y - gap.y * along.x;
      const float t = std::clamp((radius + edge - std::sqrt(u * u + v * v)) / (2 * edge), 0.F, 1.F);
      blend(picture(y, x), t * t * (3 - 2 * t), gain, glow);
    }
  }
}

void paint(cv::Mat3f& picture, const cv::Mat1f& cover, const cv::Vec3f& gain, const cv::Vec3f& glow) {
  cv::Mat1f fitted;
  cv::resize(cover, fitted, picture.size());
  for (int y = 0; y < picture.rows; ++y) {
    for (int x = 0; x < picture.cols; ++x) blend(picture(y, x), fitted(y, x), gain, glow);
  }
}

cv::Mat3b to_bytes(const cv::Mat3f& light) {
  cv::Mat3b bytes;
  light.convertTo(bytes, CV_8U, 255);
  return bytes;
}

cv::Mat3f to_light(const cv::Mat3b& bytes) {
  cv::Mat3f light;
  bytes.convertTo(light, CV_32F, 1.0 / 255);
  return light;
}

}  // namespace saccade
