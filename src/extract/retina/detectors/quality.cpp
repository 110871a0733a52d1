#include "extract/retina/detectors/quality.h"
#include "learn/learners/odds.h"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

namespace saccade {
namespace {

/// The detectors tell blood from dust and pigment by its colour.
Flaw colour_flaw(const Flat& flat) {
  std::array<cv::Mat1f, 3> rgb;
  cv::split(flat.coarse, rgb.data());
  const auto median = [&](const cv::Mat1f& map) {
    std::vector<float> values = values_within(map, flat.coarse_inside);
    return quantile(values, 0.5F);
  };
  if (median(cv::abs(rgb[0] - rgb[1]) + cv::abs(rgb[1] - rgb[2])) < 2) return Flaw::grey;
  return median(rgb[0] - 0.75 * cv::max(rgb[1], cv::Mat(rgb[2]))) < 0 ? Flaw::false_colour : Flaw::none;
}

}  // namespace

Quality QualityClassifier::judge(const Scene& scene) {
  if (const Flaw flaw = colour_flaw(scene.flat); flaw != Flaw::none) return {0, flaw};
  if (!scene.retina.alone) return {0, Flaw::several};
  if (scene.retina.resolution * kSide < kLeastFieldWidth) return {0, Flaw::small};
  const std::vector<float> features = quality_features(scene);
  Rows output = network_.run(Rows(features.size(), features));
  const std::span<float> odds = output[0];
  const float highest = *std::ranges::max_element(odds);
  for (float& value : odds) value = std::exp(value - highest);
  const float gradable = odds[0] / std::accumulate(odds.begin(), odds.end(), 0.F);
  const auto likeliest = static_cast<Flaw>(std::max_element(odds.begin() + 1, odds.end()) - odds.begin());
  return {gradable, gradable >= kPassMark ? Flaw::none : likeliest, likeliest};
}

Quality with_clarity(Quality quality, float clarity, bool plain_disc) {
  // Chosen so that few of ODIR's photographs fail, and DRIMDB's bad ones still do.
  constexpr float kClassifierShare = 0.25F, kShift = 1.7F;
  // Where the vessels can be traced all over, the classifier is sure, and outweighs the network.
  constexpr float kSure = 4;
  const float own = logit(quality.gradable);
  quality.gradable = sigmoid(clarity + kClassifierShare * own + std::max(0.F, own - kSure) + kShift);
  // A picture that the classifier passed has no flaw that it can name.
  const Flaw flaw =
      quality.flaw == Flaw::none && quality.likeliest == Flaw::not_retina ? Flaw::haze : quality.likeliest;
  if (quality.flaw == Flaw::not_retina && !plain_disc)
    quality.gradable = std::min(quality.gradable, sigmoid(own));
  quality.flaw = quality.gradable >= QualityClassifier::kPassMark ? Flaw::none : flaw;
  return quality;
}

}  // namespace saccade
