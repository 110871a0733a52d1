#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "core/table/grade.h"

namespace saccade {

/// One entry of a study's log of grades.
struct GradeRecord {
  std::string id;
  Grade grade;
  std::string grader;
  std::string time;
  std::string strategy;  ///< Which strategy asked for it; empty if none did.
  std::string model;     ///< The number of the model that asked.
  bool blinded = true;   ///< The grader had not seen the model's opinion.
  std::string note;
};

/// A grader's spreadsheet: `case`, or frames as in a FrameTable, and `grade` or `label`, and perhaps the
/// other columns of the log.
struct GradeSheet {
  struct Row {
    std::size_t line;
    GradeRecord record;
    std::string part;          ///< The eye or photograph, where each has its own row.
    bool whole_video = false;  ///< The id is a video's, and the grade is for its frames that have no other.
  };

  std::filesystem::path path;
  std::vector<Row> rows;
  bool is_log = false;                        ///< It was exported, so its rows are a history.
  std::size_t ungraded = 0;                   ///< Rows with an empty grade.
  std::map<std::size_t, std::string> faults;  ///< By line.

  /// Throws Error only if the file is no table of grades at all.
  static GradeSheet read(const std::filesystem::path& path, ReferralLine line);

  /// Leaves one row for each case, grader and time. An exam gets the highest grade of its parts; other rows
  /// that disagree are faults.
  void merge_repeats();

  /// Throws Errors with every fault, if there is one.
  void check() const;
};

/// `case,grade,grader,time,strategy,model,blinded,note`, which GradeSheet reads. `line` is the study's.
[[nodiscard]] std::string grade_log_csv(const std::vector<GradeRecord>& log, ReferralLine line);

}  // namespace saccade
