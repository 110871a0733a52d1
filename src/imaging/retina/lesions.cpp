#include "imaging/retina/lesions.h"

#include <numeric>

#include "core/learn/odds.h"
#include "imaging/retina/patch.h"

namespace saccade {
namespace {

constexpr int kBatch = 8;
constexpr std::size_t kLeastSifted = 24;
constexpr float kSieveCut = 0.05F;

std::string named(LesionKind kind, std::string_view part = "") {
  return std::string(kLesionNames[kind]).append(part);
}

/// The foveal pit is dark, round and red, and in a grainy photograph even the network takes it for a
/// haemorrhage. Red candidates count for nothing at its centre, and fully from half a disc radius out.
float fovea_discount(const Landmark& fovea, cv::Point2f at) {
  constexpr float kPit = 0.2F * kDiscRadius;
  constexpr float kClear = 0.5F * kDiscRadius;
  if (!fovea.seen()) return 1;
  return std::clamp((static_cast<float>(cv::norm(at - fovea.at)) - kPit) / (kClear - kPit), 0.F, 1.F);
}

}  // namespace

Described find_candidates(LesionKind kind, const Scene& scene, const Describer& describer) {
  Described found;
  found.candidates =
      kind == kRed ? dark_spots(scene, {400, 150, 40, 10}) : bright_spots(scene, {600, 160, 40, 10});
  found.rows = describer.describe(kind, found.candidates);
  return found;
}

Sieve::Sieve(LesionKind kind, const Weights& weights)
    : network_(weights, named(kind)), most_(kind == kRed ? 200 : 400) {}

Described Sieve::sift(const Described& found) {
  const Rows logits = network_.run(found.rows);
  std::vector<std::size_t> order(logits.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return logits[a][0] > logits[b][0]; });
  Described kept;
  for (const std::size_t i : order) {
    const std::size_t count = kept.candidates.size();
    if (count == most_ || (count >= kLeastSifted && sigmoid(logits[i][0]) < kSieveCut)) break;
    kept.candidates.push_back(found.candidates[i]);
    kept.rows.append(found.rows[i]);
  }
  return kept;
}

LesionNetwork::LesionNetwork(LesionKind kind, const Weights& sieves, const Weights& networks)
    : kind_(kind),
      sieve_(kind, sieves),
      body_(load_layers(networks, named(kind, ".body")), kBatch),
      head_(load_layers(networks, named(kind, ".head")), kBatch) {}

std::vector<Lesion> LesionNetwork::find(const Scene& scene, const Describer& describer) {
  const Described kept = sieve_.sift(find_candidates(kind_, scene, describer));
  const auto count = static_cast<int>(kept.candidates.size());
  Tensor patches(count, Patch::kPlanes, Patch::kWidth, Patch::kWidth);
  for (int i = 0; i < count; ++i) {
    const Patch patch = cut_patch(scene.flat, kept.candidates[i]);
    std::transform(patch.bytes.begin(), patch.bytes.end(), patches.item(i).begin(),
                   [](std::uint8_t byte) { return Flat::contrast_of(byte); });
  }
  const Tensor codes = body_.run(patches);
  Tensor joined(count, codes.channels + static_cast<int>(Describer::kContextWidth));
  for (int i = 0; i < count; ++i) {
    const auto rest = std::ranges::copy(codes.item(i), joined.item(i).begin()).out;
    std::copy_n(kept.rows[i].begin(), Describer::kContextWidth, rest);
  }
  const Tensor logits = head_.run(joined);

  std::vector<Lesion> lesions;
  lesions.reserve(count);
  for (int i = 0; i < count; ++i) {
    const float discount = kind_ == kRed ? fovea_discount(scene.fovea, kept.candidates[i].at) : 1;
    lesions.push_back(
        {kind_, kept.candidates[i], Describer::area(kept.rows[i]), discount * sigmoid(logits.values[i])});
  }
  return lesions;
}

}  // namespace saccade
