#include "learn/query/active_learner.h"

#include <algorithm>

#include "learn/query/neighbours.h"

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
        trainer_.pool.frames.empty() ? choose(open, wanted) : choose_frames(open, wanted);
    places.insert(places.end(), chosen.begin(), chosen.end());
  }
  return places;
}

std::vector<std::uint32_t> ActiveLearner::choose(std::span<const std::uint32_t> open, std::size_t count) {
  return strategy_.choose({trainer_.pool, examples_, open, opinion_, trainer_.method.seed},
                          std::min(count, open.size()));
}

/// Goes down the strategy's list, passing over frames in the shadow of one that was asked about.
std::vector<std::uint32_t> ActiveLearner::choose_frames(std::span<const std::uint32_t> open,
                                                        std::size_t count) {
  AskedFrames before(trainer_.pool);
  for (const Example& example : examples_) before.insert(example.place);
  std::vector<std::uint32_t> clear, shadowed;
  for (const std::uint32_t place : open) (before.shadow(place) ? shadowed : clear).push_back(place);
  std::vector<std::uint32_t> chosen, passed;
  for (std::size_t length = 4 * count; chosen.size() < count && chosen.size() + passed.size() < clear.size();
       length *= 8) {
    AskedFrames asked = before;
    chosen.clear();
    passed.clear();
    for (const std::uint32_t place : choose(clear, length)) {
      const bool hidden = asked.shadow(place);
      (hidden ? passed : chosen).push_back(place);
      if (!hidden) asked.insert(place);
    }
  }
  chosen.insert(chosen.end(), passed.begin(), passed.end());
  if (chosen.size() < count)
    std::ranges::copy(choose(shadowed, count - chosen.size()), std::back_inserter(chosen));
  chosen.resize(count);
  return chosen;
}

void ActiveLearner::learn(std::uint32_t place, bool suspect) {
  std::vector<std::uint32_t>& open = open_[trainer_.pool.gradable[place] ? 0 : 1];
  const auto found = std::ranges::lower_bound(open, place);
  if (found == open.end() || *found != place) throw std::invalid_argument("the case is graded already");
  open.erase(found);
  examples_.push_back({place, suspect});
}

}  // namespace saccade
