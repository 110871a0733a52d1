#pragma once

#include "base/csv_reader.h"

namespace saccade {

/// Usual names, as keywords, of a column with one eye's picture.
[[nodiscard]] const std::vector<std::string>& eye_picture_columns();

/// For a table that has a column of grades for each eye, and of pictures too or one for both: the same with a
/// row for each picture, and the columns `image`, `eye` and `grade`. Nothing for any other table.
[[nodiscard]] std::optional<CsvReader> with_a_row_for_each_eye(const CsvReader& table);

}  // namespace saccade
