#include "core/model/trainer.h"

#include <cmath>

namespace saccade {

Tuning Tuning::parse(std::string_view bytes) {
  const Weights weights = Weights::parse(bytes);
  return {Preparation::load(weights), std::stoull(weights.text("cases")), weights,
          std::stoull(weights.text("grades"))};
}

std::string Tuning::serialise() const {
  Weights weights = learner;
  preparation.save(weights);
  weights.put_text("cases", std::to_string(cases));
  weights.put_text("grades", std::to_string(grades));
  return weights.serialise();
}

void Trainer::retune(std::span<const Example> examples) const {
  constexpr std::size_t kMostToTuneOn = 2000;
  double graded = 0;
  for (const Example& example : examples) graded += example.weight;
  const auto grades = static_cast<std::size_t>(std::lround(graded));
  if (examples.empty() || grades < 2 * tuning.grades) return;
  tuning.grades = grades;
  if (learner.tune != nullptr) tuning.learner = learner.tune(training(thinned(examples, kMostToTuneOn)));
}

Fit Trainer::fit(std::span<const Example> examples, HoldOut hold_out) const {
  return learner.fit(training(examples), tuning.learner, hold_out);
}

Training Trainer::training(std::span<const Example> examples) const {
  Training made{.freedom = task.freedom, .seed = method.seed};
  std::vector<std::uint32_t> places;
  for (const Example& example : examples) {
    places.push_back(example.place);
    made.labels.push_back(example.suspect ? 1 : 0);
    made.weights.push_back(example.weight);
  }
  made.cases = pool.cases.at(places);
  return made;
}

}  // namespace saccade
