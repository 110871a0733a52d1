#include "sources/truth.h"

#include "base/text.h"
#include "cases/grade_sheet.h"
#include "sources/libsvm.h"

namespace saccade {

std::map<std::string, GradedCase> read_grades(const std::filesystem::path& path, const Question& question,
                                              std::string_view subgroup_column, const TableOptions& options,
                                              std::string* columns) {
  std::map<std::string, GradedCase> cases;
  if (subgroup_column.empty() && is_libsvm(path)) {
    for (const Case& one : read_libsvm(path, {}, question, options.positive).cases)
      cases[one.id] = {one.grade.value(), one.group, {}};
    return cases;
  }
  GradeSheet sheet = GradeSheet::read(path, question, GradeSheet::Use::judge, subgroup_column, options);
  if (columns != nullptr) *columns = sheet.columns;
  for (const GradeSheet::Row& row : sheet.rows) {
    if (row.whole_video) sheet.add_fault(row, "give the grade a frame, or a start and an end.");
    const GradeRecord& record = row.record;
    if (record.asked.purpose == Purpose::arrival) continue;
    GradedCase& graded = cases.try_emplace(record.id, GradedCase{record.grade, record.id, {}}).first->second;
    graded.grade = graded.grade.with(record.grade);
    if (!row.group.empty()) graded.group = row.group;
    if (!row.subgroup.empty()) graded.subgroups.insert(lower_case(row.subgroup));
  }
  if (!sheet.faults.empty()) throw Error("{}", sheet.faults.begin()->second);
  return cases;
}

}  // namespace saccade
