#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/csv_reader.h"

namespace saccade {

struct Worksheet {
  std::string name;
  std::vector<CsvRow> rows;  ///< Those that are not empty, with their numbers as lines.
};

[[nodiscard]] bool is_workbook(const std::filesystem::path& path);

/// The visible sheets of an .xlsx file, each cell as text: a formula's result, a date as 2026-01-31, and a
/// merged cell's value in each of its rows. Throws Error if it is damaged, locked or too large.
[[nodiscard]] std::vector<Worksheet> read_workbook(const std::filesystem::path& path);

}  // namespace saccade
