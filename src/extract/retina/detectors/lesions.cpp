#include "extract/retina/detectors/lesions.h"

#include <numeric>

#include "learn/learners/odds.h"

namespace saccade {
namespace {

constexpr std::size_t kLeastSifted = 24;
constexpr float kSieveCut = 0.05F;
/// In IDRiD's masks a red lesion of this area is as often a haemorrhage as a microaneurysm.
constexpr float kEvenArea = 47;

/// The foveal pit is dark, round and red, and in a grainy photograph even the network takes it for a
/// haemorrhage. Red candidates count for nothing at its centre, and fully from half a disc radius out.
float fovea_discount(const Landmark& fovea, cv::Point2f at) {
  constexpr float kPit = 0.2F * kDiscRadius;
  constexpr float kClear = 0.5F * kDiscRadius;
  if (!fovea.seen()) return 1;
  return std::clamp((static_cast<float>(cv::norm(at - fovea.at)) - kPit) / (kClear - kPit), 0.F, 1.F);
}

/// What the network made of one candidate, summed over the poses in which it saw it.
struct Opinion {
  float lesion = 0;   ///< The logit of either type against none.
  float diffuse = 0;  ///< Of the diffuse type against the sharp.
  float poses = 0;

  void add(std::span<const float> logits) {
    const float gap = logits[2] - logits[1];
    lesion += std::max(logits[1], logits[2]) + std::log1p(std::exp(-std::abs(gap))) - logits[0];
    diffuse += gap;
    poses += 1;
  }
};

}  // namespace

DescribedSpots find_candidates(LesionKind kind, const Scene& scene, const MarkDescriber& describer) {
  DescribedSpots found;
  found.candidates =
      kind == kRed ? dark_spots(scene, {400, 150, 40, 10}) : bright_spots(scene, {600, 160, 40, 10});
  found.rows = describer.describe(kind, found.candidates);
  return found;
}

Sieve::Sieve(LesionKind kind, const ModelFiles& models)
    : network_(models(std::string(kLesionNames[kind]) + "-sieve.onnx")), most_(kind == kRed ? 200 : 400) {}

DescribedSpots Sieve::sift(const DescribedSpots& found) {
  const Rows logits = network_.run(found.rows);
  std::vector<std::size_t> order(logits.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return logits[a][0] > logits[b][0]; });
  DescribedSpots kept;
  for (const std::size_t i : order) {
    const std::size_t count = kept.candidates.size();
    if (count == most_ || (count >= kLeastSifted && sigmoid(logits[i][0]) < kSieveCut)) break;
    kept.candidates.push_back(found.candidates[i]);
    kept.rows.append(found.rows[i]);
    kept.logits.push_back(logits[i][0]);
  }
  return kept;
}

Tensor LesionNetwork::run(const DescribedSpots& kept, const PatchCutter& cutter,
                          std::span<const Sight> sights) {
  const auto count = static_cast<int>(sights.size());
  Tensor patches(count, Patch::kPlanes, Patch::kWidth, Patch::kWidth);
  Tensor contexts(count, MarkDescriber::kContextWidth);
  for (int i = 0; i < count; ++i) {
    cutter.cut(kept.candidates[sights[i].candidate]).write(sights[i].pose, patches.item(i));
    std::copy_n(kept.rows[sights[i].candidate].begin(), contexts.channels, contexts.item(i).begin());
  }
  return std::move(network_.run_all({&patches, &contexts}).front());
}

std::vector<Lesion> LesionNetwork::find(const Scene& scene, const MarkDescriber& describer) {
  const DescribedSpots kept = sieve_.sift(find_candidates(kind_, scene, describer));
  const PatchCutter cutter(scene);
  std::vector<Opinion> opinions(kept.candidates.size());
  const auto look_at = [&](std::span<const std::size_t> candidates, unsigned first_pose, unsigned poses) {
    std::vector<Sight> sights;
    for (const std::size_t candidate : candidates) {
      for (unsigned pose = first_pose; pose < poses; ++pose) sights.push_back({candidate, pose});
    }
    constexpr std::size_t kBatch = 16;  // so that the layers stay in the cache
    for (std::size_t first = 0; first < sights.size(); first += kBatch) {
      const auto batch = std::span(sights).subspan(first, std::min(kBatch, sights.size() - first));
      const Tensor logits = run(kept, cutter, batch);
      for (int i = 0; i < logits.count; ++i) opinions[batch[i].candidate].add(logits.item(i));
    }
  };
  const auto probability = [&](std::size_t i) {
    const float logit =
        std::lerp(opinions[i].lesion / opinions[i].poses, kept.logits[i], scrutiny_.sieve_share);
    return (kind_ == kRed ? fovea_discount(scene.fovea, kept.candidates[i].at) : 1) * sigmoid(logit);
  };

  std::vector<std::size_t> order(opinions.size());
  std::iota(order.begin(), order.end(), 0);
  look_at(order, 0, 1);
  std::ranges::stable_sort(order, std::greater(), probability);
  look_at(std::span(order).first(std::min(order.size(), scrutiny_.best)), 1, scrutiny_.poses);

  std::vector<Lesion> lesions;
  lesions.reserve(order.size());
  for (const std::size_t i : order) {
    const float area = MarkDescriber::area(kept.rows[i]);
    const float by_size = scrutiny_.size_weight * std::log(std::max(area, 1.F) / kEvenArea);
    lesions.push_back({kind_, kept.candidates[i], area, probability(i),
                       sigmoid(opinions[i].diffuse / opinions[i].poses + by_size),
                       MarkDescriber::look(kept.rows[i])});
  }
  return lesions;
}

}  // namespace saccade
