#include "research/experiment/learning_curves.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>

#include "base/hash.h"

namespace saccade {
namespace {

template <typename Items, typename Read>
Spread spread_of(const Items& items, Read read) {
  std::vector<double> values;
  values.reserve(items.size());
  for (const auto& item : items) values.push_back(static_cast<double>(std::invoke(read, item)));
  return Spread::of(values);
}

}  // namespace

Method Setting::for_run(std::size_t run) const {
  Method method = shared;
  method.seed = rehash(run, shared.seed);
  return method;
}

Split Setting::split(std::size_t run) const {
  Random random(for_run(run).seed);
  Split made = test ? Split{site, *test} : split_off(site, deal_folds(site, 2, random), 1);
  if (prevalence) made.pool = thinned_to(made.pool, *prevalence, random);
  if (made.test.suspects() == 0 || made.test.suspects() == made.test.size())
    throw Error("the test lacks normal or suspect cases. Each class must be in at least two groups.");
  return made;
}

std::vector<std::size_t> paper_sizes() {
  std::vector<std::size_t> sizes;
  for (std::size_t size = 10, step = 10; size <= 6000; size += step) {
    sizes.push_back(size);
    if (size == 10 * step) step = size;
  }
  return sizes;
}

Spread Spread::of(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  Spread spread;
  for (const double value : values) spread.mean += value;
  spread.mean /= count;
  for (const double value : values) spread.sd += std::pow(value - spread.mean, 2) / std::max(1.0, count - 1);
  spread.sd = std::sqrt(spread.sd);
  return spread;
}

CurvePoint CurvePoint::of(std::span<const Measurement> runs) {
  CurvePoint point{spread_of(runs, &Measurement::size),
                   spread_of(runs, &Measurement::auc),
                   {spread_of(runs, [](const Measurement& one) { return one.beside_whole.difference; }).mean,
                    spread_of(runs, [](const Measurement& one) { return one.beside_whole.variance; }).mean}};
  if (runs.front().sensitivity) {
    point.sensitivity = spread_of(runs, [](const Measurement& one) { return one.sensitivity.value(); });
    point.specificity = spread_of(runs, [](const Measurement& one) { return one.specificity.value(); });
  }
  return point;
}

Curve Curve::of(Arm arm, std::vector<Run> runs) {
  Curve curve{.arm = std::move(arm), .whole_auc = spread_of(runs, &Run::whole_auc)};
  const std::size_t comparisons = runs.front().curve.size();
  for (std::size_t i = 0; i < comparisons; ++i) {
    std::vector<Measurement> column;
    column.reserve(runs.size());
    for (const Run& run : runs) column.push_back(run.curve[i]);
    const CurvePoint& point = curve.points.emplace_back(CurvePoint::of(column));
    const AucDifference& gap = point.beside_whole;
    const bool worse = gap.difference < 0 && gap.p_value() < 0.05 / static_cast<double>(comparisons);
    if (!curve.first_not_worse && !worse) curve.first_not_worse = point;
    if (!curve.first_close && gap.low() > -kTolerableLoss) curve.first_close = point;
  }
  std::vector<Measurement> stops;
  for (const Run& run : runs) {
    if (run.stop) stops.push_back(*run.stop);
  }
  if (!stops.empty()) curve.stop = CurvePoint::of(stops);
  curve.stopped_runs = stops.size();
  curve.runs = std::move(runs);
  return curve;
}

std::vector<Curve> learning_curves(const Setting& setting, std::span<const Arm> arms,
                                   std::vector<std::size_t> sizes, const std::function<void()>& run_done) {
  const std::size_t most_runs = std::ranges::max(arms, {}, &Arm::runs).runs;
  std::size_t least_pool = setting.site.size();
  for (std::size_t run = 0; run < most_runs; ++run)
    least_pool = std::min(least_pool, setting.split(run).pool.size());
  std::erase_if(sizes, [&](std::size_t size) { return size > least_pool; });
  if (sizes.empty())
    throw Error("the pool has {} cases, which is under the first size of the curves.", least_pool);

  std::vector<std::vector<Run>> runs;
  for (const Arm& arm : arms) runs.emplace_back(arm.runs);
  const auto do_run = [&](std::size_t run) {
    const Split split = setting.split(run);
    Simulation simulation(setting.task, split, setting.for_run(run));
    for (std::size_t i = 0; i < arms.size(); ++i) {
      if (run >= arms[i].runs) continue;
      runs[i][run] = arms[i].in_batches ? simulation.learn_in_batches(arms[i].method, sizes)
                                        : simulation.learn_singly(arms[i].method, sizes);
      run_done();
    }
  };
  // Isolation keeps a thread that waits within one run from starting another, with all its memory.
  tbb::parallel_for(
      std::size_t{0}, most_runs,
      [&](std::size_t run) { tbb::this_task_arena::isolate([&] { do_run(run); }); },
      tbb::simple_partitioner());

  std::vector<Curve> curves;
  for (std::size_t i = 0; i < arms.size(); ++i) curves.push_back(Curve::of(arms[i], std::move(runs[i])));
  return curves;
}

}  // namespace saccade
