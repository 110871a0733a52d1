#pragma once

#include "core/study/sheet_ids.h"

// The log of grades. Entries are only ever added, and readings.h says what they add up to.
namespace saccade {

struct Taught {
  std::size_t recorded = 0;
  std::size_t corrections = 0;  ///< Of those recorded: they differ from the case's last grade.
  std::size_t reserved = 0;     ///< Of those recorded: their cases are in the reserve, so they do not train.
  std::size_t known = 0;        ///< The log had them already.
  std::size_t blank = 0;
  Repairs repairs;
};

/// Records a sheet's grades as one batch, and updates the model. Throws Errors, with nothing recorded, if any
/// line is bad. `grader` is for rows that name none.
Taught teach(Study& study, const std::filesystem::path& sheet, const std::string& grader);

/// Oldest first, without the grades that were taken back.
[[nodiscard]] std::vector<GradeRecord> grade_log(Study& study);

[[nodiscard]] bool was_ever_given(Study& study, std::int64_t case_number, Grade grade);
/// A number above that of every batch so far.
[[nodiscard]] std::int64_t next_batch(Study& study);

/// Unless the record says who asked for it, that is the open query for the case, if there is one. It is
/// unblinded if the record says so, or if its grader has seen the model's opinion.
void log_grade(Study& study, std::int64_t case_number, std::int64_t batch, GradeRecord record,
               const std::optional<std::string>& request = {});

/// Takes back the entry with this number.
void log_undoing(Study& study, std::int64_t case_number, std::int64_t batch, std::int64_t entry,
                 const std::string& request);

}  // namespace saccade
