#include "core/study/double_grading.h"

#include "core/hash.h"
#include "core/measure/agreement.h"
#include "core/study/database.h"

namespace saccade {

bool awaits_second(std::int64_t case_number, const Standing& standing, double share) {
  if (standing.readings.size() != 1) return false;
  const Reading& first = standing.readings.front();
  return first.blinded && !first.strategy.empty() && as_share(rehash(case_number, 0)) < share;
}

DoubleGrading double_grading_of(Study& study) {
  DoubleGrading found;
  std::vector<Rating> referrals, levels;
  study.read([&] {
    const Settings settings = study.settings();
    const auto refers = [&](Grade grade) { return grade.refers_at(settings.line).value_or(true) ? 1 : 0; };
    const auto is_level = [](Grade grade) { return grade.least == grade.most && !grade.is_label; };
    auto& row = study.database().query(
        "SELECT case_number FROM grades INDEXED BY asked_grades WHERE strategy <> '' AND (? OR strategy = ?) "
        "GROUP BY 1 ORDER BY min(number)",
        settings.double_share > 0, kForSecondOpinion);
    while (row.executeStep()) {
      const std::int64_t number = row.getColumn(0).getInt64();
      const Standing standing(readings_of(study, number));
      if (awaits_second(number, standing, settings.double_share)) found.awaiting.push_back(number);
      if (standing.disputed) found.disputes.push_back(number);
      const auto pair = std::ranges::adjacent_find(standing.readings, [](const Reading& a, const Reading& b) {
        return b.strategy == kForSecondOpinion && a.blinded && b.blinded && !same_grader(a.grader, b.grader);
      });
      if (pair == standing.readings.end()) continue;
      const Grade first = pair[0].grade;
      const Grade second = pair[1].grade;
      found.agreed += agree(first, second) ? 1 : 0;
      referrals.push_back({refers(first), refers(second)});
      if (is_level(first) && is_level(second)) levels.push_back({first.least, second.least});
    }
  });
  found.pairs = referrals.size();
  found.referral_kappa = kappa(referrals);
  found.grade_kappa = kappa(levels);
  return found;
}

}  // namespace saccade
