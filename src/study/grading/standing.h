#pragma once

#include <span>

#include "cases/grade_record.h"

namespace saccade {

// What a case's entries in the log of grades add up to.

/// A label agrees with any grade on its side of the line; "ungradable" only with itself.
[[nodiscard]] bool agree(Grade one, Grade other);

/// For each part the last grade holds, and the case has the worst of its parts. While some part is unseen,
/// the case has no grade that could clear it. After a second opinion the higher of the two holds, and if they
/// differ the case is in dispute until it gets another grade.
struct Standing {
  explicit Standing(std::span<const GradeRecord> entries);

  /// The grades that were not taken back. One grader's grades for the parts of a case count as one, the
  /// worst.
  std::vector<GradeRecord> given;
  std::optional<Grade> grade;
  bool disputed = false;

  [[nodiscard]] bool is_by(std::string_view grader) const;
};

/// Without the undoings, and what they took back.
[[nodiscard]] std::vector<GradeRecord> not_undone(std::span<const GradeRecord> entries);

}  // namespace saccade
