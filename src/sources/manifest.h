#pragma once

#include "cases/case.h"

namespace saccade {

/// The exams of a table with `image` and optional `exam`, `patient`, `eye`, and `grade` or `label`, in order
/// of first appearance. Columns such as `image2` or `left_image` give a row's further photographs. A missing
/// file is no fault here: it becomes an unreadable photograph.
[[nodiscard]] std::vector<Case> read_manifest(const CsvReader& table, const Question& question);

/// A path that a table gives: absolute, or relative to the table.
[[nodiscard]] std::filesystem::path beside_table(const CsvReader& table, std::string path);

}  // namespace saccade
