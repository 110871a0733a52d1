#include "research/draw/spoil.h"

#include <fmt/core.h>

#include <opencv2/imgproc.hpp>

#include "extract/retina/detectors/maps.h"

namespace saccade {
namespace {

const cv::Vec3f kUnchanged = cv::Vec3f::all(1);
const cv::Point2f kCentre(0.5F, 0.5F);

/// `sigma` is a share of the width. A wide blur is done on a small copy.
cv::Mat3f softened(const cv::Mat3f& light, float sigma) {
  const float pixels = sigma * static_cast<float>(light.cols);
  const int shrink = std::max(1, cvFloor(pixels / 2));
  return resized(blurred(resized(light, light.cols / shrink), pixels / static_cast<float>(shrink)),
                 light.cols);
}

/// A disc that comes in from one side until it covers about `share` of the field.
Blob from_the_side(float share, Random& random) {
  return {kCentre + (1.2F - share) * heading(random.angle()), 0.7F, random.uniform(0.1F, 0.3F)};
}

void blur(cv::Mat3f& light, float severity, Random& random) {
  const float sigma = 0.0005F + 0.013F * severity * severity;
  if (random.chance(0.75F)) {
    light = softened(light, sigma);
    return;
  }
  const int reach = cvCeil(2.5F * sigma * static_cast<float>(light.cols));  // the eye moved
  const cv::Point middle(reach, reach);
  const cv::Point half(heading(random.angle()) * reach);
  cv::Mat1f streak = cv::Mat1f::zeros(2 * reach + 1, 2 * reach + 1);
  cv::line(streak, middle - half, middle + half, 1);
  cv::filter2D(softened(light, sigma / 2), light, -1, streak / cv::sum(streak)[0]);
}

/// A cloudy lens scatters most light into a veil, and softens the rest.
void haze(cv::Mat3f& light, float severity, Random& random) {
  const float veiled = std::min(0.95F, 1.2F * severity);
  const cv::Scalar mean = cv::mean(light);
  const auto pale = static_cast<float>(mean[0]) * random.uniform(0.6F, 1.2F);
  cv::Mat3f veil = softened(light, 0.08F);
  paint(veil, cv::Mat1f(1, 1, random.uniform(0, 0.7F)), {},
        pale * cv::Vec3f(1, random.uniform(0.6F, 1), random.uniform(0, 0.9F)));
  cv::addWeighted(softened(light, 0.0004F + 0.004F * severity * severity), 1 - veiled, veil, veiled, 0,
                  light);
}

void darken(cv::Mat3f& light, float severity, Random& random) {
  if (random.chance(0.5F)) {
    const cv::Scalar mean = cv::mean(light);
    const double wanted = 0.3 * std::pow(0.06, severity);
    light *= std::min(1.0, 2 * wanted / (mean[0] + mean[1] + 1e-3));
  } else {  // a small pupil or an eyelid
    paint(light, from_the_side(0.9F * severity, random), cv::Vec3f::all(random.uniform(0.02F, 0.1F)));
  }
}

void glare(cv::Mat3f& light, float severity, Random& random) {
  if (random.chance(0.35F)) {
    const double wanted = 0.4 + 0.9 * severity * severity;
    light = light * std::max(1.0, wanted / (cv::mean(light)[1] + 1e-3)) + cv::Scalar::all(0.3 * severity);
  } else {
    const cv::Vec3f flash(1, random.uniform(0.85F, 1), random.uniform(0.4F, 1));
    paint(light, from_the_side(0.85F * severity, random), cv::Vec3f::all(0.3F), flash);
  }
}

/// Leaves a band of the field, or one side of it.
void crop(cv::Mat1b& aperture, float severity, Random& random) {
  const int kept = cvRound(static_cast<float>(aperture.rows) * std::max(0.12F, 1 - 1.18F * severity));
  const int first = cvRound(static_cast<float>(aperture.rows - kept) * random.uniform(0.2F, 0.8F));
  cv::Mat1b band = cv::Mat1b::zeros(aperture.size());
  (random.chance(0.6F) ? band.rowRange(first, first + kept) : band.colRange(first, first + kept)).setTo(255);
  aperture = aperture & band;
}

/// Dust dims all colours alike, where blood dims green far more than red.
void add_dust(cv::Mat3f& light, Random& random) {
  for (int i = random.between(1, 8); i > 0; --i) {
    const Blob speck{somewhere(random), random.log_uniform(0.002F, 0.02F), random.uniform(0.4F, 1),
                     random.uniform(1, 1.4F), random.angle()};
    paint(light, speck, cv::Vec3f::all(1 - random.log_uniform(0.05F, 0.35F)));
  }
}

/// Reflections add the flash's own white, where exudates are yellow. They gather on the lens's axis.
void add_reflections(cv::Mat3f& light, Random& random) {
  const auto usual = static_cast<float>(cv::mean(light)[1]);
  for (int i = random.between(1, 6); i > 0; --i) {
    Blob spot{somewhere(random, random.chance(0.4F) ? 0.08F : 0.5F), random.log_uniform(0.002F, 0.04F),
              random.uniform(0.2F, 1), random.chance(0.3F) ? random.uniform(1, 4) : 1, random.angle()};
    const cv::Vec3f white = usual * random.log_uniform(0.08F, 0.7F) *
                            cv::Vec3f(random.uniform(0.6F, 1.1F), 1, random.uniform(0.8F, 1.5F));
    paint(light, spot, kUnchanged, white);
    if (spot.radius < 0.008F || random.chance(0.5F)) continue;
    spot.radius *= random.uniform(0.15F, 0.7F);  // a ring, whose middle looks dark
    paint(light, spot, kUnchanged, -white * random.uniform(0.6F, 1.1F));
  }
}

}  // namespace

void spoil(Shot& shot, Flaw flaw, float severity, Random& random) {
  switch (flaw) {
    case Flaw::blur:
      return blur(shot.light, severity, random);
    case Flaw::haze:
      return haze(shot.light, severity, random);
    case Flaw::dark:
      return darken(shot.light, severity, random);
    case Flaw::glare:
      return glare(shot.light, severity, random);
    case Flaw::field:
      return crop(shot.aperture, severity, random);
    default:
      return;
  }
}

void add_artefacts(cv::Mat3f& light, Random& random) {
  if (random.chance(0.6F)) add_dust(light, random);
  if (random.chance(0.6F)) add_reflections(light, random);
  if (random.chance(0.25F)) {
    const Blob shadow{somewhere(random, 0.4F), random.uniform(0.05F, 0.2F), 1, random.uniform(1, 1.5F),
                      random.angle()};
    const float left = random.uniform(0.3F, 0.8F);
    paint(light, shadow, {left * random.uniform(0.7F, 1), left, left},
          cv::Vec3f::all(random.uniform(0, 0.06F)));
  }
  if (random.chance(0.25F)) {
    const cv::Vec3f rim =
        random.uniform(0.1F, 0.6F) * cv::Vec3f(1, random.uniform(0.5F, 1), random.uniform(0, 1));
    light += cv::Scalar(rim);
    paint(light, Blob{somewhere(random, 0.1F), random.uniform(0.5F, 0.56F), random.uniform(0.04F, 0.3F)},
          kUnchanged, -rim);
  }
}

cv::Mat3b expose(const Shot& shot, float noise, Random& random) {
  cv::Mat3f grain(shot.light.size());
  cv::RNG(random.bits()).fill(grain, cv::RNG::NORMAL, cv::Scalar::all(0), cv::Scalar::all(noise / 255));
  return to_bytes(shot.light + grain).setTo(0, shot.aperture == 0);
}

void stamp_date(cv::Mat3b& picture, Random& random) {
  const std::array date{random.between(1, 28), random.between(1, 12), random.between(2005, 2030),
                        random.between(10, 59)};
  const cv::Point2f place{random.uniform(0, 0.65F),
                          random.chance(0.5F) ? random.uniform(0.04F, 0.16F) : 0.95F};
  const cv::Scalar ink =
      random.chance(0.6F) ? cv::Scalar::all(255) : cv::Scalar(255 * random.between(0, 1), 255, 0);
  cv::putText(
      picture, fmt::format("{:02}.{:02}.{} 10:{}", date[0], date[1], date[2], date[3]),
      cv::Point2f(place.x * static_cast<float>(picture.cols), place.y * static_cast<float>(picture.rows)),
      cv::FONT_HERSHEY_SIMPLEX, random.uniform(0.6F, 1.1F) * static_cast<float>(picture.cols) / 1000, ink,
      1 + picture.cols / 800, cv::LINE_AA);
}

}  // namespace saccade
