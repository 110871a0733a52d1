#include "extract/retina/classic/lesions.h"

namespace saccade {
namespace {

constexpr std::size_t kMostPixels = 45'000;
constexpr std::array<std::size_t, 2> kMostPeaks{300, 700};

/// The finest level at which the spot is a blob and not part of a plateau.
int level_of(const Flat& flat, cv::Point2f at, float sign) {
  int level = 0;
  while (level + 1 < Flat::kScales &&
         sign * value_at(flat.green[level + 1], at) > 0.85F * sign * value_at(flat.green[0], at)) {
    ++level;
  }
  return level;
}

}  // namespace

LesionPixels lesion_pixels(LesionKind kind, const Scene& scene, const Jets& jets) {
  const Flat& flat = scene.flat;
  const float sign = sign_of(kind);
  cv::Mat1f standing = sign * (flat.green[0] - 0.6 * resized(flat.green[2], kSide));
  if (kind == kRed) standing = standing.mul(1 - 0.8 * resized(scene.vessels, kSide));
  standing.setTo(0, scene.retina.inside == 0);
  std::vector<float> sample;
  for (int i = 0; i < kSide * kSide; i += 7) sample.push_back(standing(i / kSide, i % kSide));
  const float cut = std::max(0.05F, quantile(sample, 1 - static_cast<float>(kMostPixels) / (kSide * kSide)));

  LesionPixels pixels;
  cv::findNonZero(standing > cut, pixels.places);
  pixels.rows = Rows(LesionPixels::kWidth, pixels.places.size());
  const cv::Mat1f near_vessel = blurred(resized(scene.vessels, kSide / 4), 1.5);
  for (std::size_t i = 0; i < pixels.places.size(); ++i) {
    const cv::Point2f at = pixels.places[i];
    const std::span<float> row = pixels.rows[i];
    jets.read(at, row);
    row[Jets::kWidth] = std::clamp(Flat::contrast_of(value_at(flat.colour[1], at)[0]), -1.5F, 1.5F);
    row[Jets::kWidth + 1] = value_at(scene.vessels, at);
    row[Jets::kWidth + 2] = value_at(near_vessel, at);
  }
  return pixels;
}

std::vector<Candidate> classic_candidates(LesionKind kind, const Knn& pixels, const Scene& scene,
                                          const Jets& jets) {
  const float sign = sign_of(kind);
  const LesionPixels gated = lesion_pixels(kind, scene, jets);
  const std::vector<float> probabilities = pixels.predict(gated.rows);
  cv::Mat1f map = cv::Mat1f::zeros(kSide, kSide);
  for (std::size_t i = 0; i < probabilities.size(); ++i) {
    // Contrast breaks ties, so that the peak of a sure lesion falls on its heart.
    const float contrast = sign * scene.flat.green[0](gated.places[i]);
    map(gated.places[i]) = probabilities[i] * (1 + 0.2F * std::clamp(contrast, 0.F, 4.F));
  }
  map = blurred(map, 0.8);
  std::vector<cv::Point> peaks = local_peaks(map, 0.03F);
  std::ranges::stable_sort(peaks, std::greater(), [&](cv::Point peak) { return map(peak); });

  std::vector<Candidate> classified;

  for (const cv::Point2f at : peaks) {
    const auto shares_spot = [&](const Candidate& other) {
      return on_one_spot(kind, scene.flat.green[0], other.at, at);
    };
    if (std::ranges::none_of(classified, shares_spot))
      classified.push_back({at, level_of(scene.flat, at, sign)});
    if (classified.size() == kMostPeaks[kind]) break;
  }
  if (kind == kBright) return classified;
  std::vector<Candidate> hybrid = dark_spots(scene, {250, 100, 30, 10});
  merge_candidates(hybrid, classified);
  return hybrid;
}

}  // namespace saccade
