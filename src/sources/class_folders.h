#pragma once

#include "base/csv_reader.h"
#include "cases/question.h"

namespace saccade {

/// A folder that has a folder for each class, as a manifest with `image` and `grade` or `label`. The classes
/// are the highest folders that all are named as grades, else those that hold the pictures. Throws Error for
/// a picture that is in none.
[[nodiscard]] CsvReader read_class_folders(const std::filesystem::path& folder, const Question& question);

}  // namespace saccade
