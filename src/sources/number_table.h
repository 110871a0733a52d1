#pragma once

#include "cases/feature_table.h"
#include "cases/grade_sheet.h"

namespace saccade {

/// The columns of a table of numbers that are about the case, and no features.
class CaseColumns {
 public:
  CaseColumns(const CsvReader& table, const Question& question) : table_(table), grades_(table, question) {}

  /// With no id, it is named by its picture, or else by `source` and the number of rows before it.
  [[nodiscard]] Case read(const CsvRow& row, const std::filesystem::path& source, std::size_t before) const;

 private:
  const CsvReader& table_;
  GradeColumn grades_;
  std::optional<std::size_t> id_ = table_.id_column({"case"});
  std::optional<std::size_t> image_ = table_.column("image");
  std::optional<std::size_t> group_ = table_.id_column({"group", "patient", "exam"});
};

/// A case that lacks a value is ungradable.
void note_missing_values(std::span<const std::string> columns, Case& one);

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
