#pragma once

#include "core/study/study.h"
#include "core/table/grade_sheet.h"

namespace saccade {

/// Cells that were not spelled as their cases are, each with the id that it was taken for.
using Repairs = std::vector<std::pair<std::string, std::string>>;

/// Gives each row the id of its case, or the sheet a fault. Call it within a transaction.
Repairs resolve_ids(Study& study, GradeSheet& sheet);

}  // namespace saccade
