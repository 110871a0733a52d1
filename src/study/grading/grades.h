#pragma once

#include "study/grading/sheet_ids.h"

namespace saccade {

struct Taught {
  std::size_t recorded = 0;
  std::size_t corrections = 0;  ///< Of those recorded: they differ from the case's last grade.
  std::size_t reserved = 0;     ///< Of those recorded: their cases are in the reserve, so they do not train.
  std::size_t known = 0;        ///< The log had them already.
  std::size_t blank = 0;
  std::size_t outdated = 0;  ///< Of those recorded: the case has a grade of a later time.
  std::size_t partial = 0;   ///< Cases that are left with no grade, since part of each is unseen.
  std::size_t disputes = 0;
  Repairs repairs;
};

/// Records a sheet's grades as one batch, and marks the model as out of date. Throws Errors, with nothing
/// recorded, if any line is bad. `grader` is for rows that name none.
Taught record_sheet(Store& store, GradeSheet sheet, const std::string& grader);

/// Every grade and undoing of a known case goes through this, within a transaction. Unless the entry says why
/// it was asked for, a grade answers the case's open query, if there is one. It is unblinded if it says so,
/// or if its grader has seen the model's opinion.
void log_grade(Store& store, std::int64_t case_number, GradeRecord entry, const std::string& request = "");

/// Notes that this part of a graded case now has a photograph that no grade covers.
void log_arrival(Store& store, std::int64_t case_number, const std::string& part);

}  // namespace saccade
