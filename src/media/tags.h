#pragma once

#include <array>
#include <filesystem>
#include <string>

namespace saccade {

enum class Eye { unknown, left, right };

[[nodiscard]] inline std::string name_of(Eye eye) {
  return std::array{"", "left", "right"}[static_cast<std::size_t>(eye)];
}

/// What a DICOM file says about itself. Empty for other formats.
struct Tags {
  std::string patient;
  std::string study;
  Eye eye = Eye::unknown;
};

/// Reads no pixels, and gives what it can of a damaged file, so that a file that was cut short still joins
/// its exam. Never throws for the file's sake.
[[nodiscard]] Tags read_tags(const std::filesystem::path& path);

}  // namespace saccade
