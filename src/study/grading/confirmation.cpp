#include "study/grading/confirmation.h"

#include "study/grading/standing.h"

namespace saccade {

bool hold_for_second_grader(Store& store, std::int64_t case_number, const Verdict& opinion,
                            Verdict& decision) {
  if (opinion.action != Action::urgent || decision.suspect) return false;
  const Standing standing(store.grades.of(case_number));
  const std::string& last = standing.given.back().grader;
  const Question question = store.question();
  const auto confirms = [&](const GradeRecord& other) {
    return !same_grader(other.grader, last) && other.grade.refers_at(question) == false &&
           other.grade.signs <= Grade::kSignsAsked;
  };
  const auto could = [&](const Account& other) {
    return other.enabled && other.role >= Role::grader && !same_grader(other.name, last);
  };
  if (std::ranges::any_of(standing.given, confirms) || std::ranges::none_of(store.accounts.all(), could))
    return false;
  decision = opinion;
  decision.reason += fmt::format("; {} would clear it, and a second grader must agree", last);
  return true;
}

}  // namespace saccade
