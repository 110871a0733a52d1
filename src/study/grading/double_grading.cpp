#include "study/grading/double_grading.h"

#include "base/hash.h"
#include "learn/measure/agreement.h"

namespace saccade {
namespace {

using GradePair = std::array<GradeRecord, 2>;

/// Kappa's chance agreement comes from each grader's own habits, so a grader must keep to one side, whoever
/// came to a case first. Of more than two graders, those who mostly come second take the second side.
void sort_by_grader(std::span<GradePair> pairs) {
  struct Side {
    std::string grader;
    std::array<double, 2> turns{};
  };
  std::vector<Side> sides;
  const auto side_of = [&](const GradeRecord& entry) {
    return std::ranges::find_if(sides,
                                [&](const Side& side) { return same_grader(side.grader, entry.grader); });
  };
  for (const GradePair& pair : pairs) {
    for (const std::size_t turn : {0, 1}) {
      if (side_of(pair[turn]) == sides.end()) sides.push_back({pair[turn].grader});
      ++side_of(pair[turn])->turns[turn];
    }
  }
  std::ranges::stable_sort(sides, {},
                           [](const Side& side) { return side.turns[1] / (side.turns[0] + side.turns[1]); });
  for (auto& [one, other] : pairs) {
    if (side_of(other) < side_of(one)) std::swap(one, other);
  }
}

}  // namespace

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
  std::vector<GradePair> pairs;
  store.read([&] {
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
      if (pair != standing.given.end()) pairs.push_back({pair[0], pair[1]});
    }
  });
  sort_by_grader(pairs);
  const auto is_level = [](Grade grade) { return grade.least == grade.most && !grade.is_label; };
  std::vector<Rating> referrals, levels;
  for (const auto& [one, other] : pairs) {
    found.agreed += agree(one.grade, other.grade) ? 1 : 0;
    referrals.push_back({refers(one.grade), refers(other.grade)});
    if (is_level(one.grade) && is_level(other.grade)) levels.push_back({one.grade.least, other.grade.least});
  }
  found.pairs = referrals.size();
  found.referral_kappa = kappa(referrals);
  found.grade_kappa = kappa(levels);
  return found;
}

}  // namespace saccade
