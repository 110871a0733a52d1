#include "study/training/queries.h"

#include "learn/query/active_learner.h"
#include "study/training/models.h"
#include "study/training/pool_index.h"

namespace saccade {

Queries choose_queries(Store& store, std::size_t count) {
  Queries queries;
  Task task;
  Method method;
  Tuning tuning;
  LoadedPool loaded;
  store.read([&] {
    const std::int64_t model = store.models.latest();
    queries.asking.model = std::to_string(model);
    if (model == 0) return;
    const Settings settings = store.settings.get();
    task = store.task(settings);
    method = settings.method.resolved(task);
    queries.asking = {Purpose::query, method.strategy, queries.asking.model};
    tuning = store.models.tuning(model);
    const PoolIndex index(store, task, method.seed);
    if (index.open() == 0 || tuning.cases == 0) return;
    // Queries come from a sample, so that their cost does not grow with the pool.
    const std::size_t candidates = std::min<std::size_t>(100'000, 30'000'000 / task.profile.columns.size());
    loaded = index.load(tuning.preparation, learner_named(method.learner).most_examples,
                        std::max(count, candidates));
  });
  if (loaded.numbers.empty()) return queries;
  const Trainer trainer{task, method, loaded.pool, tuning};
  for (const std::uint32_t place : ActiveLearner(trainer, loaded.examples).next(count))
    queries.cases.push_back(loaded.numbers[place]);
  return queries;
}

std::vector<Case> ask_for(Store& store, const Queries& queries) {
  std::vector<Case> cases;
  for (const std::int64_t number : queries.cases) {
    store.grades.open_query(number, queries.asking);
    cases.push_back(store.cases.load(number).record);
  }
  return cases;
}

std::vector<Case> next_cases(Store& store, std::size_t count) {
  std::vector<Case> cases;
  store.write([&] {
    update_model(store);
    cases = ask_for(store, choose_queries(store, count));
  });
  return cases;
}

}  // namespace saccade
