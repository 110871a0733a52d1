#pragma once

#include "cases/case.h"
#include "sources/picture_finder.h"

namespace saccade {

/// The exams of a table with `image` and optional `exam`, `patient`, `eye`, and `grade` or `label`, in order
/// of first appearance. Columns such as `image2` or `left_image` give a row's further photographs. A missing
/// file is no fault here: it becomes an unreadable photograph. If they are `of_eyes`, rows that name no exam
/// join as the files of a folder do.
[[nodiscard]] std::vector<Case> read_manifest(const CsvReader& table, const Question& question,
                                              const PictureFinder& finder, bool of_eyes);

/// Whether a manifest's column of this name, as a keyword, is read.
[[nodiscard]] bool is_manifest_column(const std::string& name);

/// A path that a table gives: absolute, or relative to the table.
[[nodiscard]] std::filesystem::path beside_table(const CsvReader& table, std::string path);

}  // namespace saccade
