#pragma once

#include <map>
#include <set>

#include "cases/grade.h"
#include "cases/table_options.h"

namespace saccade {

struct GradedCase {
  Grade grade;
  std::string group;
  std::set<std::string> subgroups;  ///< The column asked for, over the case's rows, in lower case.
};

/// The grades by which scores are judged, by case id, from a GradeSheet or LIBSVM data. A case with several
/// rows gets the highest. Throws Error at the first bad row. `columns` gets the sheet's.
[[nodiscard]] std::map<std::string, GradedCase> read_grades(const std::filesystem::path& path,
                                                            const Question& question,
                                                            std::string_view subgroup_column = "",
                                                            const TableOptions& options = {},
                                                            std::string* columns = nullptr);

}  // namespace saccade
