#include "learn/query/suggest.h"

#include "learn/model/plain_rows.h"
#include "learn/query/active_learner.h"

namespace saccade {

std::vector<std::uint32_t> suggest(const Rows& rows, std::span<const std::uint32_t> graded,
                                   const std::vector<bool>& suspect, const Method& method,
                                   std::size_t count) {
  check_plain_rows(rows, rows.width());
  const Task task = plain_task(rows.width());
  const Method resolved = method.resolved(task);
  Tuning tuning{Preparation::choose(rows, method.scaling), rows.size(), {}, 0};
  const Pool pool = plain_pool(rows, tuning.preparation, method.seed);
  const Trainer trainer{task, resolved, pool, tuning};
  return ActiveLearner(trainer, examples_of(graded, suspect, rows.size())).next(count);
}

}  // namespace saccade
