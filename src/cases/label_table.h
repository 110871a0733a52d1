#pragma once

#include <span>

#include "base/csv_reader.h"
#include "cases/question.h"
#include "cases/table_options.h"

namespace saccade {

// Tables as others publish them, brought to the columns that the readers know: image, exam, eye, grade and so
// on.

/// The columns that a table may be about.
[[nodiscard]] const std::vector<std::string>& column_roles();

/// Whether a column of this name, as a keyword, is plainly the answer.
[[nodiscard]] bool names_an_answer(std::string_view name);

/// The header names one of `keys`, or a column in the options, or has one of the usual names for a picture. A
/// plain list of pictures needs none. The options' columns get their roles as names.
[[nodiscard]] CsvReader open_table(const std::filesystem::path& path, std::vector<std::string_view> keys,
                                   const TableOptions& options,
                                   CsvReader::Header kind = CsvReader::Header::keyed);

/// The same table with `image`, if it has that or a column with a usual name for it. A row with a picture or
/// a grade for each eye becomes a row for each.
[[nodiscard]] std::optional<CsvReader> with_pictures_named(CsvReader table);

/// Gives a table with no `grade` or `label` one from a column with a usual name, unless that is one of the
/// `features`, and applies the positive value. Throws Error if several columns could be meant.
void name_the_answer(CsvReader& table, const Question& question, const TableOptions& options,
                     std::span<const std::string> features = {});

/// Takes a column `id` for `case`, if no other column names the rows and each has its own.
void name_cases_by_id(CsvReader& table);

/// Which columns are used as what, and which are not: those that `is_used` does not know by their keywords.
[[nodiscard]] std::string columns_in_words(const CsvReader& table,
                                           const std::function<bool(const std::string&)>& is_used);

}  // namespace saccade
