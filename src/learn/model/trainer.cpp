#include "learn/model/trainer.h"

#include <cmath>

#include "learn/learners/folds.h"
#include "learn/measure/groups.h"

namespace saccade {
namespace {

/// A frame that is left out alone is still known by its neighbours, and an exam by the patient's others.
void hold_out_groups(const Trainer& trainer, std::span<const Example> examples, const Training& training,
                     std::vector<double>& held_out) {
  constexpr double kMostlyAlone = 0.8;  // then three folds would lose more than leaving one out lets through
  if (effective_groups(training.groups) > kMostlyAlone * static_cast<double>(examples.size())) return;
  const std::vector<std::size_t> folds = deal_groups(training.groups, training.labels);
  for (std::size_t fold = 0; !folds.empty() && fold < kLearnerFolds; ++fold) {
    std::vector<Example> seen;
    std::vector<std::uint32_t> unseen;
    for (std::uint32_t i = 0; i < folds.size(); ++i) {
      if (folds[i] == fold) {
        unseen.push_back(i);
      } else {
        seen.push_back(examples[i]);
      }
    }
    if (unseen.empty()) continue;
    const Fit others = trainer.learner.fit(trainer.training(seen), trainer.tuning.learner, HoldOut::no);
    const std::vector<double> scores = score_all(*others.classifier, training.cases.at(unseen));
    for (std::size_t j = 0; j < unseen.size(); ++j) held_out[unseen[j]] = scores[j];
  }
}

}  // namespace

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
  const Training all = training(examples);
  Fit made = learner.fit(all, tuning.learner, hold_out);
  const bool incremental = !made.memory.keys.empty();  // such a learner cross-validates by group itself
  if (hold_out == HoldOut::yes && !incremental) hold_out_groups(*this, examples, all, made.held_out);
  return made;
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
