#include "learn/model/trainer.h"

#include <cmath>

namespace saccade {

Tuning Tuning::parse(std::string_view bytes) {
  const Weights weights = Weights::parse(bytes);
  Tuning tuning{Preparation::load(weights), std::stoull(weights.text("cases")),
                Weights::parse(weights.text("learner")), std::stoull(weights.text("grades"))};
  const std::string& keys = weights.text("memory.keys");
  tuning.memory.keys.resize(keys.size() / sizeof(std::uint64_t));
  std::copy_n(keys.data(), tuning.memory.keys.size() * sizeof(std::uint64_t),
              reinterpret_cast<char*>(tuning.memory.keys.data()));
  for (std::size_t j = 0; j < Memory::kFields.size(); ++j) {
    tuning.memory.*Memory::kFields[j] = weights.array(fmt::format("memory.{}", j));
    (tuning.memory.*Memory::kFields[j]).resize(tuning.memory.keys.size());
  }
  return tuning;
}

std::string Tuning::serialise() const {
  Weights weights;
  weights.put_text("learner", learner.serialise());
  weights.put_text("memory.keys", {reinterpret_cast<const char*>(memory.keys.data()),
                                   memory.keys.size() * sizeof(std::uint64_t)});
  for (std::size_t j = 0; j < Memory::kFields.size(); ++j)
    weights.put(fmt::format("memory.{}", j), memory.*Memory::kFields[j]);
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
  tuning.grades = ClassCounts(examples).rarer() > 0 ? grades : 0;  // one class settles nothing
  tuning.memory = {};
  if (learner.tune != nullptr) tuning.learner = learner.tune(training(thinned(examples, kMostToTuneOn)));
}

Fit Trainer::fit(std::span<const Example> examples, HoldOut hold_out) const {
  return learner.fit(training(examples), tuning.learner, hold_out);
}

Fit Trainer::advance(std::span<const Example> examples, HoldOut hold_out) const {
  Fit made = fit(examples, hold_out);
  tuning.memory = std::move(made.memory);
  return made;
}

Training Trainer::training(std::span<const Example> examples) const {
  Training made{.prior_sd = task.prior_sd, .seed = method.seed, .memory = &tuning.memory, .svm = method.svm};
  std::vector<std::uint32_t> places;
  for (const Example& example : examples) {
    places.push_back(example.place);
    made.labels.push_back(example.suspect ? 1 : 0);
    made.weights.push_back(example.weight);
    made.keys.push_back(pool.keys[example.place]);
    made.groups.push_back(pool.groups[example.place]);
  }
  made.cases = pool.cases.at(places);
  return made;
}

}  // namespace saccade
