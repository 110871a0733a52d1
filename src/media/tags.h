#pragma once

#include <array>
#include <filesystem>
#include <string>
#include "cases/visit.h"

namespace saccade {

enum class Eye { unknown, left, right };

[[nodiscard]] inline std::string name_of(Eye eye) {
  return std::array{"", "left", "right"}[static_cast<std::size_t>(eye)];
}

/// What a DICOM file says about itself. Empty for other formats.
struct Tags {
  std::string
      patient;  ///< With its issuer after an "@", if it has one. Empty for a dummy such as "ANONYMOUS".
  std::string study;
  Eye eye = Eye::unknown;
  Visit visit;
  /// What it is instead, such as "a report", if its SOP class or image type says that it is no colour
  /// photograph.
  std::string other_kind;
  bool grey = false;
  bool wide_field = false;  ///< Its SOP class or its maker says that it is an ultra-wide-field picture.
  bool whole = true;        ///< It is not damaged or cut short.
};

/// Whether it is what is written in place of a patient's id.
[[nodiscard]] bool is_dummy_patient(std::string_view id);

/// Reads no pixels, and gives what it can of a damaged file, so that a file that was cut short still joins
/// its exam. Never throws for the file's sake.
[[nodiscard]] Tags read_tags(const std::filesystem::path& path);

}  // namespace saccade
