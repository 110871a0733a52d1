#include "research/experiment/simulation.h"

#include <algorithm>

#include "learn/model/decide.h"
#include "learn/query/active_learner.h"
#include "learn/query/stopping.h"

namespace saccade {
namespace {

std::size_t batch_after(std::size_t grades) {
  if (grades < 300) return 10;
  return grades < 1000 ? 50 : 500;
}

}  // namespace

Simulation::Simulation(const Task& task, const Split& split, const Method& shared)
    : task_(task),
      split_(split),
      shared_(shared),
      tuning_{task.choose_preparation(split.pool.features, split.pool.groups, shared.scaling),
              split.pool.size(),
              {},
              0},
      pool_(split.pool.as_pool(task, tuning_.preparation, shared.seed)),
      test_(task.prepare(split.test.features, tuning_.preparation)) {}

std::vector<Scored> Simulation::with_truth(std::span<const double> scores) const {
  std::vector<Scored> scored(scores.size());
  for (std::size_t i = 0; i < scores.size(); ++i) scored[i] = {scores[i], split_.test.suspect[i]};
  return scored;
}

std::vector<Scored> Simulation::untaught() const {
  return with_truth(Model::untaught(task_).score(split_.test.features));
}

const std::vector<Scored>& Simulation::whole(const std::string& learner) {
  if (const auto found = whole_.find(learner); found != whole_.end()) return found->second;
  std::vector<Example> examples;
  for (std::uint32_t place = 0; place < pool_.size(); ++place)
    examples.push_back({place, split_.pool.suspect[place]});
  std::ranges::sort(examples, {}, [&](const Example& example) { return pool_.keys[example.place]; });
  Method method = shared_;
  method.learner = learner;
  Tuning tuning = tuning_;
  const Trainer trainer{task_, method, pool_, tuning};
  trainer.retune(examples);
  const Fit fit = trainer.fit(thinned(examples, trainer.learner.most_examples));
  return whole_[learner] = with_truth(score_all(*fit.classifier, test_));
}

Measurement Simulation::measure(const std::string& learner, std::span<const Example> examples,
                                std::span<const double> scores) {
  const std::vector<Scored> scored = with_truth(scores);
  return {.size = examples.size(),
          .suspects = ClassCounts(examples).suspect,
          .auc = auc(scored).value(),
          .beside_whole = auc_difference(scored, whole(learner), split_.test.groups)};
}

Measurement Simulation::measure(const std::string& learner, const Model& model,
                                std::span<const Example> examples) {
  const Labelled& test = split_.test;
  std::vector<Case> cases(test.size());

  for (std::size_t i = 0; i < cases.size(); ++i) {
    cases[i].status = test.gradable[i] ? Status::ok : Status::ungradable;
    cases[i].features = std::vector(test.features[i].begin(), test.features[i].end());
  }
  std::vector<double> scores;
  std::array<double, 2> right{};
  for (const Verdict& verdict : decide(cases, model)) {
    right[verdict.suspect ? 1 : 0] += verdict.suspect == test.suspect[scores.size()] ? 1 : 0;
    scores.push_back(verdict.score.value());
  }
  Measurement measured = measure(learner, examples, scores);
  measured.sensitivity = right[1] / static_cast<double>(test.suspects());
  measured.specificity = right[0] / static_cast<double>(test.size() - test.suspects());
  return measured;
}

Run Simulation::learn_singly(Method method, std::span<const std::size_t> sizes) {
  method.seed = shared_.seed;
  Tuning tuning = tuning_;
  Pool pool = pool_;
  pool.gradable.assign(pool.size(), true);  // the paper asks about any case
  pool.frames.clear();
  const Trainer trainer{task_, method, pool, tuning};
  ActiveLearner learner(trainer);
  Run run{.whole_auc = auc(whole(method.learner)).value()};
  for (const std::size_t size : sizes) {
    while (learner.examples().size() < size) {
      // Random queries do not depend on the answers.
      const std::size_t count =
          method.strategy == kRandomStrategy.name ? size - learner.examples().size() : 1;
      for (const std::uint32_t place : learner.next(count)) learner.learn(place, split_.pool.suspect[place]);
    }
    trainer.retune(learner.examples());
    const Fit fit = trainer.fit(learner.examples());
    run.curve.push_back(measure(method.learner, learner.examples(), score_all(*fit.classifier, test_)));
  }
  return run;
}

Run Simulation::learn_in_batches(Method method, std::span<const std::size_t> sizes) {
  method.seed = shared_.seed;
  Tuning tuning = tuning_;
  const Trainer trainer{task_, method, pool_, tuning};
  ActiveLearner learner(trainer);
  const std::vector<Example>& examples = learner.examples();
  Run run{.whole_auc = auc(whole(method.learner)).value()};
  for (const std::size_t size : sizes) {
    while (examples.size() < size) {
      for (const std::uint32_t place :
           learner.next(std::min(batch_after(examples.size()), size - examples.size())))
        learner.learn(place, split_.pool.suspect[place]);
      const bool may_stop = !run.stop && examples.size() >= least_grades_to_stop(task_);
      if (!may_stop && examples.size() < size) continue;
      const std::vector<Example> kept = thinned(examples, trainer.learner.most_examples);
      const SiteModel site = fit_site_model(trainer, kept);
      if (may_stop && outlook_of(trainer, kept, site).stage == Stage::settled)
        run.stop = measure(method.learner, site.model, examples);
      if (examples.size() == size) run.curve.push_back(measure(method.learner, site.model, examples));
    }
  }
  return run;
}

}  // namespace saccade
