#include "train/patch_network.h"

#include <fmt/core.h>

namespace saccade {
namespace {

constexpr int kBatch = 64;
constexpr int kClasses = 3;
// A batch's places for each sort of example. Candidates of diseased eyes fill the rest.
constexpr std::size_t kHard = 10;
constexpr std::size_t kHealthy = 12;
constexpr std::size_t kGrafted = 9;

cv::Matx33f random_colour_mix(Random& random) {
  cv::Matx33f mix = cv::Matx33f::eye();
  for (int to = 0; to < 3; ++to) {
    for (int from = 0; from < 3; ++from) mix(to, from) += random.normal(std::array{0.1F, 0.03F, 0.12F}[to]);
  }
  return mix * std::exp(random.normal(0.15F));
}

/// One of the poses of a patch, in slightly other colours.
void write_varied(const Patch& patch, std::span<float> planes, Random& random) {
  patch.write(random.below(Patch::kPoses), planes);
  const auto plane = [&](std::size_t number) {
    return planes.subspan(number * Patch::kPlaneSize, Patch::kPlaneSize);
  };
  const auto recolour = [&](std::size_t first, const cv::Matx33f& mix) {
    const auto red = plane(first), green = plane(first + 1), blue = plane(first + 2);
    for (std::size_t i = 0; i < Patch::kPlaneSize; ++i) {
      const cv::Vec3f colour = mix * cv::Vec3f(red[i], green[i], blue[i]);
      red[i] = colour[0];
      green[i] = colour[1];
      blue[i] = colour[2];
    }
  };
  const cv::Matx33f mix = random_colour_mix(random);
  recolour(0, mix);
  // There are few eyes, and the wide view would let the network know each by heart.
  recolour(3, mix * (random.chance(0.25F) ? 0 : random.uniform(0.7F, 1.5F)));
  for (float& green : plane(6)) green *= mix(1, 1);
}

/// An exam is scored by its worst mark, so the few candidates of healthy eyes that look like lesions matter
/// far more than their number says. Only these are mined: in a diseased eye, a hard "negative" is often a
/// lesion that the mask left out.
class HardNegatives {
 public:
  explicit HardNegatives(const std::vector<const PatchExample*>& healthy) {
    for (const PatchExample* example : healthy) logits_.push_back(example->sieve_logit);
  }

  /// Of a few at random, the one that looked most like a lesion when it was last seen.
  [[nodiscard]] std::size_t draw(Random& random) const {
    constexpr int kDraws = 12;
    std::size_t hardest = random.below(logits_.size());
    for (int i = 1; i < kDraws; ++i) {
      if (const std::size_t other = random.below(logits_.size()); logits_[other] > logits_[hardest])
        hardest = other;
    }
    return hardest;
  }

  void note(std::size_t example, std::span<const float> logits) {
    const float seen =
        std::max(logits[PatchExample::kSharp], logits[PatchExample::kDiffuse]) - logits[PatchExample::kNone];
    logits_[example] = (logits_[example] + seen) / 2;
  }

 private:
  std::vector<float> logits_;
};

Recipe recipe_for(LesionKind kind, int steps, std::uint64_t seed) {
  // Exudates are many and plain to see, so their network is the slimmer.
  const std::vector<LayerShape> red{{24, 4, 2, 1}, {32, 3}, {48, 4, 2}, {48, 3, 1, 1}, {64, 4}};
  const std::vector<LayerShape> bright{{16, 4, 2, 1}, {16, 3}, {32, 4, 2}, {32, 3, 1, 1}, {48, 4}};
  return {.name = std::string(kLesionNames[kind]),
          .body = kind == kRed ? red : bright,
          .head = {{32}, {.outputs = kClasses, .rectified = false}},
          .exclusive = true,
          .channels_last = true,
          .steps = steps,
          .rate = 3e-3F,
          .decay = 0.1F,
          .seed = seed};
}

}  // namespace

Fitted fit_patch_network(LesionKind kind, const PatchExamples& examples, int steps, std::uint64_t seed) {
  fmt::print(stderr, "  {}: {} patches of diseased eyes, {} of grafts and {} of healthy eyes\n",
             kLesionNames[kind], examples.diseased.size(), examples.grafted.size(), examples.healthy.size());
  HardNegatives negatives(examples.healthy);
  return fit_network(recipe_for(kind, steps, seed), [&](Random& random) {
    std::vector<std::size_t> healthy(kHard + kHealthy);
    std::vector<const PatchExample*> chosen;
    for (std::size_t& place : healthy) {
      place = chosen.size() < kHard ? negatives.draw(random) : random.below(examples.healthy.size());
      chosen.push_back(examples.healthy[place]);
    }
    while (chosen.size() < kBatch) {
      const auto& stock = chosen.size() < healthy.size() + kGrafted ? examples.grafted : examples.diseased;
      chosen.push_back(stock[random.below(stock.size())]);
    }

    Batch batch{{kBatch, Patch::kPlanes, Patch::kWidth, Patch::kWidth},
                {kBatch, MarkDescriber::kContextWidth},
                {kBatch, kClasses}};
    for (int i = 0; i < kBatch; ++i) {
      write_varied(chosen[i]->patch, batch.input.item(i), random);
      std::ranges::copy(chosen[i]->context, batch.context.item(i).begin());
      batch.target.item(i)[chosen[i]->truth] = 1;
    }
    batch.on_logits = [&negatives, healthy](std::span<const float> logits) {
      for (std::size_t i = 0; i < healthy.size(); ++i)
        negatives.note(healthy[i], logits.subspan(i * kClasses));
    };
    return batch;
  });
}

}  // namespace saccade
