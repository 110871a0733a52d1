#pragma once

#include "core/table/feature_table.h"

namespace saccade {

/// The cases of a table of the user's own numbers. A missing value is NaN, and makes its case ungradable.
struct NumberTable {
  static constexpr std::size_t kMostColumns = 10'000;
  static constexpr std::size_t kMostValues = 500'000'000;

  std::vector<std::string> columns;
  std::vector<Case> cases;
  std::vector<std::string> unused;  ///< Columns that might have been features, but are not.
};

/// Reads numbers with optional `case`, `group` (or `patient`) and `grade` (or `label`). The features are the
/// `wanted` columns, found by name; if none are wanted, every named column that mostly holds numbers, apart
/// from ids. A case with no id is FILE#ROW, counting the rows of data from 1.
[[nodiscard]] NumberTable read_number_table(const CsvReader& table, std::span<const std::string> wanted,
                                            ReferralLine line);

/// FILE#ROW.
[[nodiscard]] std::string row_id(const std::filesystem::path& path, std::size_t row);

/// Throws Error if a table of this shape is past the limits.
void check_table_size(const std::filesystem::path& path, std::size_t rows, std::size_t columns);

}  // namespace saccade
