#pragma once

#include "cases/feature_table.h"
#include "cases/grade_sheet.h"

namespace saccade {

/// The cases of a table of the user's own numbers. A missing value is NaN, and makes its case ungradable.
struct NumberTable {
  std::vector<std::string> columns;
  std::vector<Case> cases;
  std::vector<std::string> unused;  ///< Columns that might have been features, but are not.
};

/// Reads numbers with optional `case`, `group` (or `patient`) and `grade` (or `label`). The features are the
/// `wanted` columns, found by name; if none are wanted, every named column that mostly holds numbers, apart
/// from ids. A case with no id is FILE#ROW, counting the rows of data from 1.
[[nodiscard]] NumberTable read_number_table(const CsvReader& table, std::span<const std::string> wanted,
                                            const Question& question);

}  // namespace saccade
