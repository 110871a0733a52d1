#pragma once

#include "learn/measure/interval.h"
#include "study/grading/standing.h"
#include "study/store/store.h"

// Second opinions on a share of the cases that were asked for, and how far graders agree.
namespace saccade {

/// Whether the case has one blind grade that was asked for, and its lot falls within `share`.
[[nodiscard]] bool awaits_second(std::int64_t case_number, const Standing& standing, double share);

struct DoubleGrading {
  std::vector<std::int64_t> awaiting;  ///< Cases that await a second opinion.
  std::vector<std::int64_t> disputes;
  // Of the cases that two graders graded blind.
  std::size_t pairs = 0;
  std::size_t agreed = 0;
  std::optional<Interval> referral_kappa;  ///< Of whether to refer; ungradable is referred.
  std::optional<Interval> grade_kappa;     ///< With quadratic weights, where both gave one of 0 to 4.
};

[[nodiscard]] DoubleGrading double_grading_of(Store& store);

}  // namespace saccade
