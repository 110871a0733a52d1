#pragma once

#include <span>

#include "cases/grade_record.h"

namespace saccade {

// What a case's entries in the log of grades add up to.

/// Names are typed anew at each computer, so letter case does not part them.
[[nodiscard]] bool same_grader(std::string_view one, std::string_view other);

/// A label agrees with any grade on its side of the line; "ungradable" only with itself.
[[nodiscard]] bool agree(Grade one, Grade other);

/// The last grade holds, unless it is a second opinion. Then the higher of the two holds, and if they differ
/// the case is in dispute until it gets another grade.
struct Standing {
  explicit Standing(std::span<const GradeRecord> entries);

  std::vector<GradeRecord> given;  ///< The grades that were not taken back.
  std::optional<Grade> grade;
  bool disputed = false;

  [[nodiscard]] bool is_by(std::string_view grader) const;
};

}  // namespace saccade
