#include "study/grading/standing.h"

#include <algorithm>

#include "base/text.h"

namespace saccade {

bool same_grader(std::string_view one, std::string_view other) {
  return lower_case(one) == lower_case(other);
}

bool agree(Grade one, Grade other) {
  if (one == Grade::ungradable() || other == Grade::ungradable()) return one == other;
  return one.least <= other.most && other.least <= one.most;
}

Standing::Standing(std::span<const GradeRecord> entries) {
  for (const GradeRecord& entry : entries) {
    if (entry.undoes == 0) given.push_back(entry);
    if (entry.undoes != 0)
      std::erase_if(given, [&](const GradeRecord& one) { return one.number == entry.undoes; });
  }
  for (const GradeRecord& entry : given) {
    const bool second = grade && entry.asked.purpose == Purpose::second;
    disputed = second && (disputed || !agree(*grade, entry.grade));
    grade = second ? grade->with(entry.grade) : entry.grade;
  }
}

bool Standing::is_by(std::string_view grader) const {
  return std::ranges::any_of(given, [&](const GradeRecord& one) { return same_grader(one.grader, grader); });
}

}  // namespace saccade
