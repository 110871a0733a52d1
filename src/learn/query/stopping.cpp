#include "learn/query/stopping.h"

#include <algorithm>
#include <unordered_map>

#include "learn/measure/roc.h"

namespace saccade {

std::size_t least_grades_to_stop(const Task& task) { return task.start ? 80 : 300; }

Outlook outlook_of(const Trainer& trainer, std::span<const Example> examples, const SiteModel& site) {
  if (site.model.doubt == Doubt::against_shipped) return {Stage::against_shipped, {}};
  if (ClassCounts(examples).rarer() < Outlook::kLeastOfEachClass) return {Stage::few_of_a_class, {}};
  // A thousand frames of one video say little of the next.
  if (trainer.training(examples).groups_of_rarer_class() < Outlook::kLeastOfEachClass)
    return {Stage::few_groups, {}};
  if (examples.size() < least_grades_to_stop(trainer.task)) return {Stage::few_grades, {}};

  std::unordered_map<std::uint64_t, std::size_t> turn_of;
  for (const Example& example : examples) turn_of.emplace(trainer.pool.groups[example.place], turn_of.size());
  std::vector<Example> first_half;
  std::ranges::copy_if(examples, std::back_inserter(first_half), [&](const Example& example) {
    return turn_of[trainer.pool.groups[example.place]] < turn_of.size() / 2;
  });
  const Fit earlier = trainer.fit(first_half);
  const double now = expected_auc(site.scores, site.expected_classes);
  const double gain =
      now - expected_auc(score_all(*earlier.classifier, trainer.pool.cases), site.expected_classes);
  if (now < kLeastUsefulAuc || site.model.doubt == Doubt::no_signal) return {Stage::no_signal, gain};
  return {gain > Outlook::kSettledGain ? Stage::improving : Stage::settled, gain};
}

}  // namespace saccade
