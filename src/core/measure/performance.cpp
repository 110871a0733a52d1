#include "core/measure/performance.h"

#include <limits>
#include <string_view>
#include <unordered_map>

namespace saccade {

Performance measure_performance(std::span<const Outcome> outcomes) {
  std::unordered_map<std::string_view, std::size_t> numbers;
  std::vector<Scored> scored;
  std::vector<std::size_t> groups;
  std::vector<Trial> caught, passed, ungradable;
  for (const Outcome& outcome : outcomes) {
    const std::size_t group = numbers.try_emplace(outcome.group, numbers.size()).first->second;
    ungradable.push_back({!outcome.gradable, group});
    if (!outcome.diseased) continue;
    scored.push_back({outcome.score.value_or(std::numeric_limits<double>::max()), *outcome.diseased});
    groups.push_back(group);
    (*outcome.diseased ? caught : passed).push_back({outcome.referred == *outcome.diseased, group});
  }
  return {.cases = outcomes.size(),
          .diseased = caught.size(),
          .healthy = passed.size(),
          .auc = auc_interval(scored, groups),
          .sensitivity = proportion_interval(caught),
          .specificity = proportion_interval(passed),
          .ungradable_rate = proportion_interval(ungradable),
          .roc = roc_curve(scored)};
}

}  // namespace saccade
