#pragma once

#include "cases/grade_sheet.h"
#include "study/store/store.h"

namespace saccade {

/// Cells that were not spelled as their cases are, each with the id that it was taken for.
using Repairs = std::vector<std::pair<std::string, std::string>>;

/// Gives each row the id of its case, or the sheet a fault. Call it within a transaction.
Repairs resolve_ids(Store& store, GradeSheet& sheet);

}  // namespace saccade
