#pragma once

#include <filesystem>

#include "base/rows.h"

namespace saccade {

[[nodiscard]] bool is_npy(const std::filesystem::path& path);

/// A NumPy file of one array of 32-bit or 64-bit floats, with a row for each case. Throws Error for any
/// other.
[[nodiscard]] Rows read_npy(const std::filesystem::path& path);

}  // namespace saccade
