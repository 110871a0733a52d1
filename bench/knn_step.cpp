// The time of one step of the paper's loop: learn a grade, and choose the next case.
// Usage: knn-step TABLE.csv. Prints "STRATEGY GRADES MILLISECONDS", as bench/modal_step.py does.

#include <tbb/global_control.h>

#include <chrono>

#include "research/experiment/split.h"

#include "extract/questions.h"
#include "learn/query/active_learner.h"
#include "sources/number_table.h"

namespace saccade {
namespace {

/// The mean over the steps round this many grades, so that the rare ones in which k grows are counted.
double milliseconds_a_step(const Trainer& trainer, const Labelled& cases, std::size_t grades) {
  constexpr std::size_t kSteps = 200;
  ActiveLearner learner(trainer);
  const auto step_until = [&](std::size_t last) {
    while (learner.examples().size() < last) {
      const std::uint32_t place = learner.next(1).front();
      learner.learn(place, cases.suspect[place]);
    }
  };
  step_until(grades - kSteps / 2);
  const auto start = std::chrono::steady_clock::now();
  step_until(grades + kSteps / 2);
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count() / kSteps;
}

void measure(const char* path) {
  const NumberTable table = read_number_table(CsvReader(path, {"label"}), {}, retinopathy());
  const Task task{{.columns = table.columns}};

  const Labelled cases = Labelled::from(table.cases, task);
  Tuning tuning{Preparation::choose(cases.features, ScalingKind::none)};
  const Pool pool = cases.as_pool(task, tuning.preparation, 0);
  for (const char* strategy : {"uncertainty", "bagging"}) {
    const Method method{"knn", strategy};
    for (const std::size_t grades : {200, 1000})
      fmt::print("{} {} {:.4f}\n", strategy, grades,
                 milliseconds_a_step({task, method, pool, tuning}, cases, grades));
  }
}

}  // namespace
}  // namespace saccade

int main(int argc, char** argv) {
  try {
    const tbb::global_control one_core(tbb::global_control::max_allowed_parallelism, 1);
    saccade::measure(argc == 2 ? argv[1] : "");
    return 0;
  } catch (const std::exception& fault) {
    std::fprintf(stderr, "%s\n", fault.what());
    return 2;
  }
}
