#pragma once

#include <array>

#include "base/csv_writer.h"
#include "cases/grade.h"

namespace saccade {

/// Why a grade was asked for. An `arrival` is no grade: it says that its part got a photograph which nobody
/// has seen.
enum class Purpose { none, query, audit, second, dispute, review, arrival };

struct Asking {
  Purpose purpose = Purpose::none;
  std::string strategy;  ///< Of a query.
  std::string model;     ///< The number of the model at the time, if one asked.

  /// An exported log has one column for both the purpose and the strategy.
  static Asking parse(const std::string& strategy_cell, std::string model);
  [[nodiscard]] std::string strategy_cell() const;
};

/// One entry of a study's log of grades.
struct GradeRecord {
  std::string id;
  Grade grade;
  std::string grader;
  std::string time;
  Asking asked;
  bool blinded = true;  ///< The grader had not seen the model's opinion.
  std::string note;
  std::int64_t number = 0;
  std::int64_t batch = 0;               ///< Entries that were made in one act share this.
  std::int64_t undoes = 0;              ///< If set, this is no grade: it takes that entry back.
  std::string part;                     ///< See parts.h. Empty for the whole case.
  std::vector<std::string> case_parts;  ///< Those that the case had at the time, where `part` is not empty.
  std::int64_t older_than =
      0;  ///< If set, that earlier entry has a later time, so this one replaces nothing.
};

/// Names are typed anew at each computer, so letter case does not part them.
[[nodiscard]] bool same_grader(std::string_view one, std::string_view other);

/// `case,grade,grader,time,strategy,model,blinded,note,eye,photo`, which GradeSheet reads. `question` is the
/// study's.
[[nodiscard]] Cells grade_log_cells(const std::vector<GradeRecord>& log, const Question& question);

}  // namespace saccade
