#include "extract/retina/classic/classic.h"

#include <cmath>

#include "extract/retina/classic/disc.h"
#include "extract/retina/classic/lesions.h"
#include "extract/retina/classic/vessels.h"
#include "learn/learners/condense.h"
#include "learn/learners/logistic.h"
#include "train/job.h"
#include "train/lesion_truth.h"

namespace saccade {
namespace {

Examples joined(const std::vector<Examples>& parts) {
  Examples all;
  for (const Examples& part : parts) all.add(part);
  return all;
}

/// Standardises, and then stretches each feature by how much a logistic model relies on it: kNN cannot
/// ignore a weak feature by itself.
Scaling relevance_scaling(const Examples& examples) {
  Scaling scaling = Scaling::standardising(examples.rows);
  const double penalty = 0.01 * static_cast<double>(examples.targets.size());
  const Logistic model = Logistic::fit(scaling.apply(examples.rows), examples.targets, {.penalty = penalty});
  for (std::size_t j = 0; j < model.w.size(); ++j)
    scaling.gain[j] *= std::pow(std::abs(model.w[j]) + 0.02F, 0.75F);
  return scaling;
}

struct KnnRecipe {
  std::size_t prototypes;
  std::size_t k;
  float negatives_kept = 1;  ///< The share of negatives among the examples; the targets are corrected for it.
};

Knn fit_knn(const Examples& examples, const KnnRecipe& recipe, std::uint64_t seed) {
  Scaling scaling = relevance_scaling(examples);
  Prototypes prototypes = condense(scaling.apply(examples.rows), examples.targets,
                                   {.prototypes = recipe.prototypes, .seed = seed});
  for (float& p : prototypes.targets) p /= p + (1 - p) / recipe.negatives_kept;
  return {std::move(scaling),
          std::move(prototypes.centres),
          std::move(prototypes.targets),
          {.k = recipe.k, .tapered = true}};
}

struct ClassicView {
  const DataSet* source = nullptr;
  View view;
  Scene scene;
};

/// The scenes are kept, as both lesion classifiers learn from them and classic vessels are slow to find.
std::vector<ClassicView> classic_views(const Job& job) {
  const ClassicAnatomy anatomy(weights_in(job.models, "classic-vessels"),
                               weights_in(job.models, "classic-disc"));
  const auto make = [&](const DataSet& source, const View& view, Random& /*random*/) {
    Scene scene{view.retina, flatten(view.retina), {}, {}, {}};
    anatomy.survey(scene, Jets(scene.flat));
    return ClassicView{&source, view, std::move(scene)};
  };
  const CameraOptions camera{.most_turn = 30, .most_severity = 0.2F, .clean_share = 0.4F};
  auto views = over_views(job.data.with_lesions, job.scaled(6), camera, job.seed, make);
  std::ranges::move(over_views(job.data.healthy, job.scaled(2), camera, job.seed + 1, make),
                    std::back_inserter(views));
  return views;
}

template <typename Make>
Examples gather(const std::vector<ClassicView>& views, std::uint64_t seed, Make make) {
  std::vector<Examples> parts(views.size());
  tbb::parallel_for(std::size_t{0}, views.size(), [&](std::size_t i) {
    Random random(seed, i);
    make(views[i], Jets(views[i].scene.flat), random, parts[i]);
  });
  return joined(parts);
}

Knn fit_pixel_classifier(LesionKind kind, const std::vector<ClassicView>& views, std::uint64_t seed) {
  const Examples examples =
      gather(views, seed, [&](const ClassicView& seen, const Jets& jets, Random& random, Examples& part) {
        const LesionPixels pixels = lesion_pixels(kind, seen.scene, jets);
        std::array<std::vector<std::size_t>, 2> classes;
        for (std::size_t i = 0; i < pixels.places.size(); ++i) {
          const float gap = gap_to_lesion(*seen.source, seen.view, kind, pixels.places[i]);
          if (gap == 0 || gap > 4) classes[gap == 0 ? 1 : 0].push_back(i);
        }
        // Equal numbers from each view, or a few large lesions would outweigh all the small ones.
        for (const int target : {0, 1}) {
          random.shuffle(classes[target]);
          classes[target].resize(std::min<std::size_t>(classes[target].size(), target == 0 ? 500 : 250));
          for (const std::size_t i : classes[target]) part.add(pixels.rows[i], static_cast<float>(target));
        }
      });
  return fit_knn(examples, {.prototypes = 768, .k = 6}, seed);
}

Knn fit_candidate_classifier(LesionKind kind, const Knn& pixels, const std::vector<ClassicView>& views,
                             std::uint64_t seed) {
  constexpr float kNegativesKept = 0.5F;
  const Examples examples =
      gather(views, seed, [&](const ClassicView& seen, const Jets& jets, Random& random, Examples& part) {
        const std::vector<Candidate> candidates = classic_candidates(kind, pixels, seen.scene, jets);
        const Rows rows = MarkDescriber(seen.scene).describe(kind, candidates);
        for (std::size_t i = 0; i < candidates.size(); ++i) {
          const auto target = lesion_target(gap_to_lesion(*seen.source, seen.view, kind, candidates[i].at));
          if (target && (*target == 1 || random.chance(kNegativesKept))) part.add(rows[i], *target);
        }
      });
  return fit_knn(examples, {.prototypes = 6000, .k = 16, .negatives_kept = kNegativesKept}, seed);
}

}  // namespace

Files train_classic_vessels(const Job& job) {
  constexpr float kNegativesKept = 0.3F;
  const auto make = [](const DataSet& source, const View& view, Random& random) {
    const Jets jets(flatten(view.retina));
    const cv::Mat1f truth = view.transfer(source.vessels, kVesselSide);
    Examples examples;
    std::array<float, Jets::kWidth> row{};
    for (int i = 0; i < 5000; ++i) {
      const cv::Point cell{random.between(0, kVesselSide - 1), random.between(0, kVesselSide - 1)};
      const cv::Point2f at = position_of(cell, kVesselSide);
      const bool vessel = truth(cell) >= 0.4F;
      if (value_at(view.retina.inside, at) == 0 || !(vessel || random.chance(kNegativesKept))) continue;
      jets.read(at, row);
      examples.add(row, vessel ? 1 : 0);
    }
    return examples;
  };
  const Examples examples =
      joined(over_views(job.data.with_vessels, job.scaled(6), {.most_severity = 0.2F}, job.seed, make));
  Weights weights;
  fit_knn(examples, {.prototypes = 512, .k = 5, .negatives_kept = kNegativesKept}, job.seed)
      .save(weights, "vessels");
  return {{"classic-vessels.cbor", weights.serialise()}};
}

Files train_classic_disc(const Job& job) {
  const Knn vessels = Knn::load(weights_in(job.models, "classic-vessels"), "vessels");
  const auto make = [&](const DataSet& source, const View& view, Random& random) {
    const Flat flat = flatten(view.retina);
    const DiscMeasures measures = measure_for_disc(flat, classify_vessels(vessels, view.retina, Jets(flat)));
    const cv::Point2f disc = inverted(view.to_source) * source.disc.value();
    Examples examples;
    for (std::size_t i = 0; i < measures.cells.size(); ++i) {
      const double gap = cv::norm(position_of(measures.cells[i], DiscMeasures::kGridSide) - disc);
      const auto distance = static_cast<float>(std::min(1.0, gap / DiscMeasures::kFar));
      if (random.chance(distance < 1 ? 0.4F : 0.15F)) examples.add(measures.rows[i], distance);
    }
    return examples;
  };
  const CameraOptions camera{.most_turn = 15, .least_zoom = 1, .most_shift = 0.1F, .most_side = 576};
  const Examples examples =
      joined(over_views(job.data.with_landmarks, job.scaled(3), camera, job.seed, make));
  Weights weights;
  fit_knn(examples, {.prototypes = 2048, .k = 8}, job.seed).save(weights, "disc");
  return {{"classic-disc.cbor", weights.serialise()}};
}

Files train_classic_lesions(const Job& job) {
  const std::vector<ClassicView> views = classic_views(job);
  Weights weights;
  for (const LesionKind kind : kLesionKinds) {
    const std::string name(kLesionNames[kind]);
    const Knn pixels = fit_pixel_classifier(kind, views, job.seed);
    pixels.save(weights, name + ".pixels");
    fit_candidate_classifier(kind, pixels, views, job.seed).save(weights, name + ".candidates");
  }
  return {{"classic-lesions.cbor", weights.serialise()}};
}

}  // namespace saccade
