#include "research/draw/passage.h"

#include <fmt/core.h>

#include <opencv2/imgproc.hpp>

#include "research/draw/paint.h"

namespace saccade {
namespace {

constexpr int kWall = 768;
constexpr int kField = 192;
constexpr int kMargin = 32;

void draw_sighting(cv::Mat3f& light, const Sighting& sighting, int number) {
  Random shape(sighting.first);
  const float along =
      static_cast<float>(number - sighting.first) / static_cast<float>(sighting.last - sighting.first + 1);
  const cv::Point2f centre = cv::Point2f(0.5F, 0.5F) + (0.4F * along - 0.2F) * heading(shape.angle());
  const bool blood = sighting.kind == Sighting::Kind::bleeding;
  for (int i = 0; i < (blood ? 7 : 26); ++i) {
    const cv::Point2f at = centre + shape.uniform(0, blood ? 0.11F : 0.19F) * heading(shape.angle());
    const Blob blob{at, blood ? shape.uniform(0.06F, 0.11F) : shape.uniform(0.025F, 0.05F),
                    blood ? 0.4F : 0.15F, shape.uniform(1, 1.7F), shape.angle()};
    paint(light, blob, cv::Vec3f::all(0.2F),
          blood ? cv::Vec3f(0.42F, 0.02F, 0.03F) : cv::Vec3f(0.5F, 0.09F, 0.F));
  }
}

}  // namespace

DrawnPassage::DrawnPassage(std::uint64_t patient, std::vector<Sighting> sightings)
    : patient_(patient),
      sightings_(std::move(sightings)),
      wall_(kWall, kWall, cv::Vec3f(0.76F, 0.5F, 0.32F)) {
  Random random(patient);
  paint(wall_, smooth_noise(128, 7, random), {1.02F, 1.07F, 1.1F});
  const cv::Mat1f bands = cv::abs(smooth_noise(kWall, 9, random));
  paint(wall_, cv::Mat1f(cv::max(1 - 4 * bands, 0)), {0.72F, 0.66F, 0.64F});  // folds
  paint(wall_, smooth_noise(kWall, 210, random), {1.04F, 1.05F, 1.05F});      // villi
}

cv::Mat3b DrawnPassage::frame(int number) const {
  const auto time = static_cast<float>(number);
  const auto phase = static_cast<float>(patient_ % 100);
  const cv::Point2f at =
      cv::Point2f(1 + std::sin(0.021F * time + phase), 1 + std::sin(0.013F * time + 2 * phase)) *
      ((kWall - kField) / 2);
  cv::Mat3f light = wall_({at, cv::Size(kField, kField)}).clone();
  for (const Sighting& sighting : sightings_) {
    if (number >= sighting.first && number <= sighting.last) draw_sighting(light, sighting, number);
  }
  const cv::Point2f lumen = cv::Point2f(0.5F, 0.5F) + 0.3F * heading(0.03F * time + phase);
  paint(light, Blob{lumen, 0.2F, 1}, cv::Vec3f::all(0.45F));
  Random glints(patient_, number / 4);
  for (int i = 0; i < 4; ++i) paint(light, Blob{somewhere(glints, 0.4F), 0.009F}, {}, cv::Vec3f::all(1));

  cv::Mat1b aperture = cv::Mat1b::zeros(kField, kField);
  cv::circle(aperture, {kField / 2, kField / 2}, kField / 2 - 2, 255, cv::FILLED);
  cv::Mat3b picture = cv::Mat3b::zeros(kField, kField + 2 * kMargin);
  to_bytes(light).copyTo(picture({kMargin, 0, kField, kField}), aperture);
  cv::putText(picture, fmt::format("{:05}", number), {3, 12}, cv::FONT_HERSHEY_PLAIN, 0.8,
              cv::Scalar::all(235));
  return picture;
}

}  // namespace saccade
