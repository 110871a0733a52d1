#pragma once

#include <filesystem>

namespace saccade {

enum class Format { unknown, jpeg, png, tiff, dicom };

/// Judged by the file's first bytes. `unknown` also if it cannot be opened.
[[nodiscard]] Format format_of(const std::filesystem::path& path);

}  // namespace saccade
