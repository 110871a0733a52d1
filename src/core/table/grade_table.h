#pragma once

#include <map>
#include <set>

#include "core/table/grade.h"

namespace saccade {

struct GradedCase {
  Grade grade;
  std::string group;
  std::set<std::string> subgroups;  ///< The column asked for, over the case's rows, in lower case.
};

/// Grades by case id, from a table with `case`, `exam`, `image` or frames, and `grade` or `label`; so a
/// manifest will do. A case with several rows gets the highest. Cases with no grade are left out.
[[nodiscard]] std::map<std::string, GradedCase> read_grade_table(
    const CsvReader& table, ReferralLine line, std::optional<std::size_t> subgroup_column = {});

/// The same from a file, which may also be a labelled table of numbers or LIBSVM data, whose ids are
/// FILE#ROW.
[[nodiscard]] std::map<std::string, GradedCase> read_grades(const std::filesystem::path& path,
                                                            ReferralLine line,
                                                            std::string_view subgroup_column = "");

/// The column that holds the ids. In a manifest `exam` comes before `case`.
[[nodiscard]] std::optional<std::size_t> case_column(const CsvReader& table);

/// The id of a photograph that is in no named exam: its path without the extension. Digits after a dot are
/// no extension, since DICOM files are often named by their UID.
[[nodiscard]] std::string without_extension(const std::string& path);

}  // namespace saccade
