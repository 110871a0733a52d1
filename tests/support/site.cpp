#include "tests/support/site.h"

namespace saccade {

Labelled drawn_cases(std::size_t count, float prevalence, float gap, std::uint64_t seed) {
  Random random(seed);
  Labelled cases{Rows(4, count), {}, std::vector<bool>(count, true), {}};
  for (std::size_t i = 0; i < count; ++i) {
    cases.suspect.push_back(random.chance(prevalence));
    cases.groups.push_back(i);
    for (std::size_t j = 0; j < 4; ++j)
      cases.features[i][j] = random.normal() + (cases.suspect[i] && j < 2 ? gap / std::sqrt(2.F) : 0);
  }
  return cases;
}

Task table_task(std::size_t width) {
  Task task;
  for (std::size_t j = 0; j < width; ++j) task.profile.columns.push_back(fmt::format("x{}", j));
  return task;
}

Site::Site(Labelled labelled, const Method& chosen, Task given)
    : cases(std::move(labelled)),
      task(std::move(given)),
      method(chosen.resolved(task)),
      tuning{task.choose_preparation(cases.features, cases.groups, method.scaling)},
      pool(cases.as_pool(task, tuning.preparation, method.seed)) {}

std::vector<Example> Site::first(std::size_t count) const {
  std::vector<Example> examples;
  for (std::uint32_t place = 0; place < count; ++place) examples.push_back({place, cases.suspect[place]});
  return examples;
}

}  // namespace saccade
