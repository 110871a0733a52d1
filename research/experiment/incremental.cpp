#include "research/experiment/incremental.h"

#include <algorithm>
#include <chrono>
#include <numeric>

#include "base/hash.h"
#include "learn/model/threshold.h"

namespace saccade {
namespace {

/// A split, and how many of its pool's cases have come after each step.
struct Schedule {
  Split split;
  std::vector<std::size_t> ends;
};

bool has_both_classes(const Labelled& cases, std::size_t count) {
  const auto suspects = static_cast<std::size_t>(
      std::count(cases.suspect.begin(), cases.suspect.begin() + static_cast<std::ptrdiff_t>(count), true));
  return suspects > 0 && suspects < count;
}

Schedule draw_schedule(const Labelled& cases, std::size_t parts, const IncrementalOptions& options,
                       Random& random) {
  const std::vector<std::size_t> part_of = deal_folds(cases, parts, random);
  std::vector<std::vector<std::uint32_t>> members(parts);
  for (std::uint32_t place = 0; place < cases.size(); ++place) members[part_of[place]].push_back(place);
  random.shuffle(members);
  std::vector<std::uint32_t> pool, test;
  std::vector<std::size_t> ends;
  const std::size_t training = options.start_parts + options.added_parts;
  for (std::size_t part = 0; part < training + options.test_parts; ++part) {
    random.shuffle(members[part]);
    std::ranges::copy(members[part], std::back_inserter(part < training ? pool : test));
    if (part < training && part + 1 >= options.start_parts) ends.push_back(pool.size());
  }
  return {{cases.at(pool), cases.at(test)}, ends};
}

/// A start with one class is ordinary input, but says little, so it is the last resort.
Schedule usable_schedule(const Labelled& cases, std::size_t parts, const IncrementalOptions& options,
                         Random random) {
  for (int attempt = 0; attempt < 200; ++attempt) {
    Schedule schedule = draw_schedule(cases, parts, options, random);
    const Split& split = schedule.split;
    if (has_both_classes(split.test, split.test.size()) &&
        (attempt >= 100 || has_both_classes(split.pool, schedule.ends.front())))
      return schedule;
  }
  throw Error("no draw of the groups puts both normal and suspect cases in the test.");
}

StepResult measure(const Trainer& trainer, std::span<const Example> examples, const Fit& fit,
                   const Prepared& test, const Labelled& truth) {
  const std::vector<double> pool_scores = score_all(*fit.classifier, trainer.pool.cases);
  const float threshold = ClassCounts(examples).rarer() == 0
                              ? 0
                              : Prevalence(trainer.pool, examples, fit, pool_scores)
                                    .threshold(trainer.method.sensitivity, trainer.method.seed);
  std::vector<Scored> scored;
  std::array<double, 2> right{};
  for (const double score : score_all(*fit.classifier, test)) {
    const std::size_t i = scored.size();
    right[truth.suspect[i] ? 1 : 0] += (score >= threshold || !truth.gradable[i]) == truth.suspect[i] ? 1 : 0;
    scored.push_back({score, truth.suspect[i]});
  }
  const auto suspects = static_cast<double>(truth.suspects());
  return {static_cast<double>(examples.size()),
          right[1] / suspects,
          right[0] / (static_cast<double>(truth.size()) - suspects),
          auc(scored).value(),
          average_precision(scored),
          fit.facts.at("cases_kept"),
          0};
}

std::vector<std::array<StepResult, 3>> run_once(const Task& task, const Schedule& schedule, Method method,
                                                bool& converged) {
  using Clock = std::chrono::steady_clock;
  const Labelled& training = schedule.split.pool;
  Tuning chosen{task.choose_preparation(training.features, training.groups, method.scaling)};
  const Pool pool = training.as_pool(task, chosen.preparation, method.seed);
  const Prepared test = task.prepare(schedule.split.test.features, chosen.preparation);
  std::vector<Example> all;
  for (std::uint32_t place = 0; place < training.size(); ++place)
    all.push_back({place, training.suspect[place]});
  method.learner = kSvmLearner.name;
  Trainer{task, method, pool, chosen}.retune(std::span(all).first(schedule.ends.front()));

  std::vector<std::array<StepResult, 3>> steps(schedule.ends.size());
  for (std::size_t arm = 0; arm < kIncrementalArms.size(); ++arm) {
    method.learner = (arm == 0 ? kWorkingSetLearner : kSvmLearner).name;
    Tuning tuning = chosen;
    const Trainer trainer{task, method, pool, tuning};
    for (std::size_t step = 0; step < steps.size(); ++step) {
      const auto examples = std::span<const Example>(all).first(schedule.ends[step]);
      if (arm == 2) tuning.memory = {};
      const Clock::time_point start = Clock::now();
      const Fit fit = trainer.advance(examples, HoldOut::yes);
      const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
      steps[step][arm] = measure(trainer, examples, fit, test, schedule.split.test);
      steps[step][arm].seconds = seconds;
      converged = converged && fit.facts.at("converged") != 0;
    }
  }
  return steps;
}

}  // namespace

Spread IncrementalResults::spread(std::size_t step, std::size_t arm, double StepResult::*value) const {
  std::vector<double> values;
  values.reserve(runs.size());
  for (const auto& run : runs) values.push_back(run[step][arm].*value);
  return Spread::of(values);
}

IncrementalResults run_incremental(const Task& task, const Labelled& cases, const Method& method,
                                   const IncrementalOptions& options, const std::function<void()>& run_done) {
  const std::size_t needed = options.start_parts + options.added_parts + options.test_parts;
  const std::size_t groups = std::ranges::max(cases.groups) + 1;
  if (groups < needed)
    throw Error("the protocol needs {} videos or groups, and there are {}.", needed, groups);
  IncrementalResults results{.whole_videos = task.profile.source == Source::frames};
  for (std::size_t run = 0; run < options.runs; ++run) {  // one after another, since they are timed
    Method seeded = method;
    seeded.seed = rehash(run, method.seed);
    const Schedule schedule =
        usable_schedule(cases, results.whole_videos ? groups : needed, options, Random(seeded.seed));
    results.runs.push_back(run_once(task, schedule, seeded, results.converged));
    run_done();
  }
  return results;
}

}  // namespace saccade
