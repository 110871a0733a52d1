#include "extract/retina/detectors/quality.h"

#include "extract/retina/detectors/anatomy.h"
#include "research/draw/not_retina.h"
#include "train/perceptron.h"

namespace saccade {
namespace {

/// Some sources are poor as they are, and mild wear on top takes them past grading. An example whose
/// traceable vessels cover under 2% of the field (a clear one has 9%) counts as hazy.
constexpr float kLeastVesselTree = 0.145F;

/// Half of the examples are gradable, a sixth are no retina, and the rest are spoiled in one way.
Flaw random_flaw(Random& random) {
  if (random.chance(0.5F)) return Flaw::none;
  if (random.chance(0.33F)) return Flaw::not_retina;
  return static_cast<Flaw>(random.between(static_cast<int>(Flaw::blur), static_cast<int>(Flaw::field)));
}

std::optional<Retina> example_of(Flaw flaw, const DataSet& source, Random& random) {
  if (flaw == Flaw::not_retina) {
    return normalise(draw_not_retina(static_cast<Subject>(random.below(kSubjects)), random));
  }
  if (flaw == Flaw::none && random.chance(0.1F)) return source.retina;
  const CameraOptions camera{.most_turn = 20,
                             .least_zoom = 1,
                             .most_zoom = 1.4F,
                             .most_shift = 0.12F,
                             .most_side = 768,
                             .most_severity = 0.22F,
                             .most_noise = 3,
                             .flaw = flaw};
  const std::optional<View> view = through_other_camera(source, camera, random);
  return view ? std::optional(view->retina) : std::nullopt;
}

}  // namespace

Files train_quality(const Job& job) {
  std::vector<DataSet> sources = job.data.exams;
  // HRF is small but the only second camera, so it counts twice.
  for (const auto* more : {&job.data.healthy, &job.data.with_vessels})
    sources.insert(sources.end(), more->begin(), more->end());
  PerThread<Anatomy> anatomy([&] { return Anatomy(job.models); });

  std::vector<Examples> parts(job.scaled(5000));
  tbb::parallel_for(std::size_t{0}, parts.size(), [&](std::size_t i) {
    Random random(job.seed, i);
    const Flaw flaw = random_flaw(random);
    if (const auto retina = example_of(flaw, sources[i % sources.size()], random)) {
      Scene scene = anatomy.local().survey(*retina);
      if (flaw != Flaw::not_retina && random.chance(0.1F)) {
        // Disease or a wide field can hide the landmarks of a true retina, which the sources seldom show.
        for (Landmark* landmark : {&scene.disc, &scene.fovea})
          landmark->confidence *= std::pow(random.uniform(), 2.F);
      }
      const std::vector<float> features = quality_features(scene);
      const bool washed_out = flaw == Flaw::none && features.front() < kLeastVesselTree;
      parts[i].add(features, static_cast<float>(washed_out ? Flaw::haze : flaw));
    }
  });
  Examples examples;
  for (const Examples& part : parts) examples.add(part);

  return {
      {"quality.onnx", fit_perceptron({.name = "quality",
                                       .body = {{48}, {32}, {.outputs = kLearnedFlaws, .rectified = false}},
                                       .exclusive = true,
                                       .steps = job.scaled(2000),
                                       .decay = 0.3F,
                                       .seed = job.seed},
                                      examples, 0.35F)}};
}

}  // namespace saccade
