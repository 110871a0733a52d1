#include "study/grading/double_grading.h"

#include "base/hash.h"
#include "learn/measure/agreement.h"

namespace saccade {

bool awaits_second(std::int64_t case_number, const Standing& standing, double share) {
  if (standing.given.size() != 1) return false;
  const GradeRecord& first = standing.given.front();
  return first.blinded && first.asked.purpose != Purpose::none && as_share(rehash(case_number, 0)) < share;
}

DoubleGrading double_grading_of(Store& store) {
  DoubleGrading found;
  const Settings settings = store.settings.get();
  const Question question = store.question();
  const auto refers = [&](Grade grade) { return grade.refers_at(question).value_or(true) ? 1 : 0; };
  std::vector<Rating> referrals, levels;
  store.read([&] {
    const auto is_level = [](Grade grade) { return grade.least == grade.most && !grade.is_label; };
    for (const std::int64_t number : store.grades.cases_asked(
             settings.double_share > 0 ? std::nullopt : std::optional(Purpose::second))) {
      const Standing standing(store.grades.of(number));
      if (awaits_second(number, standing, settings.double_share)) found.awaiting.push_back(number);
      if (standing.disputed) found.disputes.push_back(number);
      const auto pair =
          std::ranges::adjacent_find(standing.given, [](const GradeRecord& a, const GradeRecord& b) {
            return b.asked.purpose == Purpose::second && a.blinded && b.blinded &&
                   !same_grader(a.grader, b.grader);
          });
      if (pair == standing.given.end()) continue;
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
