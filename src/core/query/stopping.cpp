#include "core/query/stopping.h"

#include "core/measure/roc.h"

namespace saccade {

std::size_t least_grades_to_stop(const Task& task) { return task.start ? 80 : 300; }

Outlook outlook_of(const Trainer& trainer, std::span<const Example> examples, const SiteModel& site) {
  constexpr double kLeastUsefulAuc = 0.65;
  if (ClassCounts(examples).rarer() < Outlook::kLeastOfEachClass) return {Stage::few_of_a_class, {}};
  if (examples.size() < least_grades_to_stop(trainer.task)) return {Stage::few_grades, {}};

  const Fit earlier = trainer.fit(examples.first(examples.size() / 2));
  const double now = expected_auc(site.scores, site.expected_classes);
  const double gain =
      now - expected_auc(score_all(*earlier.classifier, trainer.pool.cases), site.expected_classes);
  if (now < kLeastUsefulAuc) return {Stage::no_signal, gain};
  return {gain > Outlook::kSettledGain ? Stage::improving : Stage::settled, gain};
}

}  // namespace saccade
