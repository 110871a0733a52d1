#pragma once

#include <array>

#include "base/csv_writer.h"
#include "cases/grade.h"

namespace saccade {

/// Why a grade was asked for.
enum class Purpose { none, query, audit, second, dispute, review };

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
  std::int64_t batch = 0;   ///< Entries that were made in one act share this.
  std::int64_t undoes = 0;  ///< If set, this is no grade: it takes that entry back.
};

/// `case,grade,grader,time,strategy,model,blinded,note`, which GradeSheet reads. `question` is the study's.
[[nodiscard]] Cells grade_log_cells(const std::vector<GradeRecord>& log, const Question& question);

}  // namespace saccade
