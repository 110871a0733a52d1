#include "imaging/retina/lesions.h"

#include <fmt/core.h>

#include <future>

#include "imaging/retina/anatomy.h"
#include "imaging/retina/patch.h"
#include "train/lesion_truth.h"
#include "train/perceptron.h"

namespace saccade {
namespace {

/// Calls take(kind, scene, found, target_of, result) for both kinds on every view of the diseased and the
/// healthy eyes.
template <typename Result, typename Take>
std::vector<Result> over_candidates(const Job& job, int diseased_copies, int healthy_copies, Take take) {
  PerThread<Anatomy> anatomy([&] { return Anatomy(job.models("vessels"), job.models("landmarks")); });
  const auto make = [&](const Source& source, const View& view, Random& /*random*/) {
    const Scene scene = anatomy.local().survey(view.retina);
    const Describer describer(scene);
    Result result;
    for (const LesionKind kind : kLesionKinds) {
      const auto target_of = [&](const Candidate& candidate) {
        return lesion_target(gap_to_lesion(source, view, kind, candidate.at));
      };
      take(kind, scene, find_candidates(kind, scene, describer), target_of, result[kind]);
    }
    return result;
  };
  // Mostly upright, as the landmark network expects; the patches are turned later. Without clean views the
  // networks would learn that any faint smudge may be a blurred lesion.
  const CameraOptions camera{.most_turn = 30, .least_zoom = 0.8F, .most_zoom = 1.35F, .clean_share = 0.3F};
  auto results = over_views(job.data.with_lesions, job.scaled(diseased_copies), camera, job.seed, make);
  std::ranges::move(over_views(job.data.healthy, job.scaled(healthy_copies), camera, job.seed + 1, make),
                    std::back_inserter(results));
  return results;
}

struct PatchExample {
  Patch patch;
  std::array<float, Describer::kContextWidth> context;
  float target;
};

using PatchViews = std::vector<std::array<std::vector<PatchExample>, 2>>;

cv::Matx33f random_colour_mix(Random& random) {
  cv::Matx33f mix = cv::Matx33f::eye();
  for (int to = 0; to < 3; ++to) {
    for (int from = 0; from < 3; ++from) mix(to, from) += random.normal(std::array{0.1F, 0.03F, 0.12F}[to]);
  }
  return mix * std::exp(random.normal(0.15F));
}

/// One of the eight turns and mirrorings of a patch, in slightly other colours.
void write_varied(const Patch& patch, std::span<float> planes, Random& random) {
  constexpr int kLast = Patch::kWidth - 1;
  const bool mirrored = random.chance(0.5F), upended = random.chance(0.5F), transposed = random.chance(0.5F);
  const cv::Matx33f mix = random_colour_mix(random);
  // There are few eyes with masks, and the wide view would let the network know each by heart.
  const std::array<float, 2> gains{1, random.chance(0.25F) ? 0 : random.uniform(0.7F, 1.5F)};
  for (int y = 0; y <= kLast; ++y) {
    for (int x = 0; x <= kLast; ++x) {
      const int u = mirrored ? kLast - x : x;
      const int v = upended ? kLast - y : y;
      const std::size_t from = transposed ? u * Patch::kWidth + v : v * Patch::kWidth + u;
      const std::size_t to = y * Patch::kWidth + x;
      for (std::size_t first = 0; first < Patch::kPlanes; first += 3) {
        cv::Vec3f colour;
        for (int c = 0; c < 3; ++c)
          colour[c] = Flat::contrast_of(patch.bytes[(first + c) * Patch::kPlaneSize + from]);
        colour = gains[first / 3] * (mix * colour);
        for (int c = 0; c < 3; ++c) planes[(first + c) * Patch::kPlaneSize + to] = colour[c];
      }
    }
  }
}

Recipe lesion_recipe(LesionKind kind, const Job& job) {
  // Exudates are many and plain to see, so their network is the slimmer.
  const std::vector<LayerShape> red{{24, 4, 2, 1}, {32, 3}, {48, 4, 2}, {48, 3, 1, 1}, {64, 4}};
  const std::vector<LayerShape> bright{{16, 4, 2, 1}, {16, 3}, {32, 4, 2}, {32, 3, 1, 1}, {48, 4}};
  return {.name = std::string(kLesionNames[kind]),
          .body = kind == kRed ? red : bright,
          .head = {{32}, {.outputs = 1, .rectified = false}},
          .steps = job.scaled(kind == kRed ? 15000 : 22000),
          .decay = 0.2F,
          .seed = job.seed + kind};
}

Fitted fit_lesion_network(LesionKind kind, const PatchViews& views, const Job& job) {
  constexpr int kBatch = 128;
  std::vector<const PatchExample*> examples;
  double lesions = 0;
  for (const auto& view : views) {
    for (const PatchExample& example : view[kind]) {
      examples.push_back(&example);
      lesions += example.target;
    }
  }
  fmt::print(stderr, "  {}: {} patches, {} of them lesions\n", kLesionNames[kind], examples.size(), lesions);
  return fit_network(lesion_recipe(kind, job), [&](Random& random) {
    Batch batch{{kBatch, Patch::kPlanes, Patch::kWidth, Patch::kWidth},
                {kBatch, Describer::kContextWidth},
                {kBatch, 1}};
    for (int i = 0; i < kBatch; ++i) {
      const PatchExample& example = *examples[random.below(examples.size())];
      write_varied(example.patch, batch.input.item(i), random);
      std::ranges::copy(example.context, batch.context.item(i).begin());
      batch.target.values[i] = example.target;
    }
    return batch;
  });
}

}  // namespace

Weights train_sieves(const Job& job) {
  const auto views = over_candidates<std::array<Examples, 2>>(
      job, 8, 3,
      [](LesionKind /*kind*/, const Scene& /*scene*/, const Described& found, auto target_of,
         Examples& examples) {
        for (std::size_t i = 0; i < found.candidates.size(); ++i) {
          if (const auto target = target_of(found.candidates[i])) examples.add(found.rows[i], *target);
        }
      });
  Weights weights;
  for (const LesionKind kind : kLesionKinds) {
    Examples examples;
    for (const auto& view : views) examples.add(view[kind]);
    fit_perceptron({.name = std::string(kLesionNames[kind]),
                    .body = {{48}, {24}, {.outputs = 1, .rectified = false}},
                    .steps = job.scaled(5000),
                    .seed = job.seed},
                   examples, 0.05F, weights);
  }
  return weights;
}

Weights train_lesions(const Job& job) {
  PerThread<std::array<Sieve, 2>> sieves([&] {
    return std::array{Sieve(kRed, job.models("sieves")), Sieve(kBright, job.models("sieves"))};
  });
  const PatchViews views = over_candidates<PatchViews::value_type>(
      job, 44, 26,
      [&](LesionKind kind, const Scene& scene, const Described& found, auto target_of, auto& examples) {
        const Described kept = sieves.local()[kind].sift(found);
        examples.reserve(kept.candidates.size());
        for (std::size_t i = 0; i < kept.candidates.size(); ++i) {
          const std::optional<float> target = target_of(kept.candidates[i]);
          if (!target) continue;
          examples.push_back({cut_patch(scene.flat, kept.candidates[i]), {}, *target});
          std::copy_n(kept.rows[i].begin(), Describer::kContextWidth, examples.back().context.begin());
        }
      });
  auto bright = std::async(std::launch::async, [&] { return fit_lesion_network(kBright, views, job); });
  const std::array fitted{fit_lesion_network(kRed, views, job), bright.get()};
  Weights weights;
  for (const LesionKind kind : kLesionKinds) {
    save_layers(fitted[kind].body, weights, std::string(kLesionNames[kind]) + ".body");
    save_layers(fitted[kind].head, weights, std::string(kLesionNames[kind]) + ".head");
  }
  return weights;
}

}  // namespace saccade
