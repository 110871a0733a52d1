#include "learn/measure/performance.h"

#include <limits>
#include <string_view>
#include <unordered_map>

namespace saccade {

Performance measure_performance(std::span<const Outcome> outcomes) {
  std::unordered_map<std::string_view, std::size_t> numbers;
  std::vector<Scored> scored;
  std::vector<std::size_t> groups;
  std::vector<Trial> caught, passed, rightly_referred, rightly_cleared, referred, ungradable;
  for (const Outcome& outcome : outcomes) {
    const std::size_t group = numbers.try_emplace(outcome.group, numbers.size()).first->second;
    ungradable.push_back({!outcome.gradable, group});
    referred.push_back({outcome.referred, group});
    if (!outcome.diseased) continue;
    scored.push_back({outcome.score.value_or(std::numeric_limits<double>::max()), *outcome.diseased});
    groups.push_back(group);
    const Trial right{outcome.referred == *outcome.diseased, group};
    (*outcome.diseased ? caught : passed).push_back(right);
    (outcome.referred ? rightly_referred : rightly_cleared).push_back(right);
  }
  return {.cases = outcomes.size(),
          .diseased = caught.size(),
          .healthy = passed.size(),
          .auc = auc_interval(scored, groups),
          .sensitivity = proportion_interval(caught),
          .specificity = proportion_interval(passed),
          .positive_predictive_value = proportion_interval(rightly_referred),
          .negative_predictive_value = proportion_interval(rightly_cleared),
          .referral_rate = proportion_interval(referred),
          .ungradable_rate = proportion_interval(ungradable),
          .roc = roc_curve(scored)};
}

}  // namespace saccade
