#pragma once

#include "base/csv_reader.h"

namespace saccade {

/// The columns `image` and `grade`, if the file has no header and each line is a picture's name, perhaps with
/// a grade after a space or any separator.
[[nodiscard]] std::optional<CsvReader> read_picture_list(const std::filesystem::path& path);

}  // namespace saccade
