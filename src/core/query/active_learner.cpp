#include "core/query/active_learner.h"

#include <algorithm>

namespace saccade {

ActiveLearner::ActiveLearner(const Trainer& trainer, std::vector<Example> examples)
    : trainer_(trainer),
      strategy_(strategy_named(trainer.method.strategy)),
      opinion_(trainer),
      examples_(std::move(examples)) {
  for (const std::uint32_t place : ungraded_places(trainer.pool, examples_))
    open_[trainer.pool.gradable[place] ? 0 : 1].push_back(place);
}

std::vector<std::uint32_t> ActiveLearner::next(std::size_t count) {
  std::vector<std::uint32_t> places;
  for (const std::vector<std::uint32_t>& open : open_) {
    const std::size_t wanted = std::min(count - places.size(), open.size());
    if (wanted == 0) continue;
    const std::vector<std::uint32_t> chosen =
        strategy_.choose({trainer_.pool, examples_, open, opinion_, trainer_.method.seed}, wanted);
    places.insert(places.end(), chosen.begin(), chosen.end());
  }
  return places;
}

void ActiveLearner::learn(std::uint32_t place, bool suspect) {
  std::vector<std::uint32_t>& open = open_[trainer_.pool.gradable[place] ? 0 : 1];
  const auto found = std::ranges::lower_bound(open, place);
  if (found == open.end() || *found != place) throw std::invalid_argument("the case is graded already");
  open.erase(found);
  examples_.push_back({place, suspect});
}

}  // namespace saccade
