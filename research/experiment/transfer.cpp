#include "research/experiment/transfer.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace saccade {
namespace {

constexpr std::size_t kFolds = 10;
constexpr std::size_t kRocSteps = 100;

struct Attempt {
  std::size_t size = 0;
  std::vector<Scored> scored;
};

/// The highest sensitivity on the curve at this rate.
double sensitivity_at(std::span<const RocPoint> curve, double rate) {
  const auto after = std::ranges::upper_bound(curve, rate, {}, &RocPoint::false_positive_rate);
  if (after == curve.end()) return 1;
  const RocPoint& before = *(after - 1);
  return std::lerp(
      before.sensitivity, after->sensitivity,
      (rate - before.false_positive_rate) / (after->false_positive_rate - before.false_positive_rate));
}

Reference repeated(Reference::Kind kind, const std::string& learner, std::size_t runs,
                   const std::function<Attempt(std::size_t)>& attempt) {
  std::vector<Attempt> attempts(runs);
  tbb::parallel_for(std::size_t{0}, runs, [&](std::size_t run) {
    tbb::this_task_arena::isolate([&] { attempts[run] = attempt(run); });
  });
  Reference reference{kind, learner, 0, {}, runs, std::vector<RocPoint>(kRocSteps + 1)};
  std::vector<double> areas, sizes;
  for (const Attempt& one : attempts) {
    areas.push_back(auc(one.scored).value());
    sizes.push_back(static_cast<double>(one.size));
    const std::vector<RocPoint> curve = roc_curve(one.scored);
    for (std::size_t step = 0; step <= kRocSteps; ++step) {
      RocPoint& point = reference.roc[step];
      point.false_positive_rate = static_cast<double>(step) / kRocSteps;
      point.sensitivity += sensitivity_at(curve, point.false_positive_rate) / static_cast<double>(runs);
    }
  }
  reference.size = Spread::of(sizes).mean;
  reference.auc = Spread::of(areas);
  return reference;
}

Attempt trained_on(const Setting& setting, const Split& split, const std::string& learner, std::size_t run) {
  return {split.pool.size(), Simulation(setting.task, split, setting.for_run(run)).whole(learner)};
}

/// The folds' scores make one curve.
Attempt cross_validated(const Setting& setting, const Labelled& cases, const std::string& learner,
                        std::size_t run) {
  Random random(setting.for_run(run).seed);
  const std::vector<std::size_t> folds = deal_folds(cases, kFolds, random);
  Attempt all{cases.size(), {}};
  for (std::size_t fold = 0; fold < kFolds; ++fold) {
    const Split split = split_off(cases, folds, fold);
    if (split.pool.size() == 0) throw Error("cross-validation needs at least two groups.");
    if (split.test.size() == 0) continue;
    const std::vector<Scored> scored = trained_on(setting, split, learner, run).scored;
    all.scored.insert(all.scored.end(), scored.begin(), scored.end());
  }
  return all;
}

}  // namespace

std::vector<Reference> references(const Setting& setting, const std::optional<Labelled>& other,
                                  const ReferenceOptions& options, const std::function<void()>& run_done) {
  using Kind = Reference::Kind;
  std::vector<Reference> all;
  const std::size_t runs = options.runs;
  for (const std::string& learner : options.learners) {
    all.push_back(repeated(Kind::whole_pool, learner, runs, [&](std::size_t run) {
      return trained_on(setting, setting.split(run), learner, run);
    }));
    if (options.cross_validate) {
      all.push_back(repeated(Kind::cross_validation, learner, runs, [&](std::size_t run) {
        Attempt attempt = cross_validated(setting, other ? *other : setting.site, learner, run);
        run_done();
        return attempt;
      }));
    }
    if (!other) continue;
    all.push_back(repeated(Kind::other_site, learner, runs, [&](std::size_t run) {
      return trained_on(setting, {*other, setting.split(run).test}, learner, run);
    }));
  }
  if (!setting.task.start) return all;
  all.push_back(repeated(Kind::shipped, "", runs, [&](std::size_t run) {
    return Attempt{0, Simulation(setting.task, setting.split(run), setting.shared).untaught()};
  }));
  return all;
}

}  // namespace saccade
