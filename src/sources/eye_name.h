#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "media/tags.h"

namespace saccade {

struct EyeName {
  std::string stem;  ///< Empty for a name that is only the eye.
  Eye eye = Eye::unknown;
};

/// Takes the eye, and any shot number after it, off a file name without its extension: "10_left", "P7-R",
/// "12_OD_2", "12_OD (2)", "345L". Any other name comes back whole.
[[nodiscard]] EyeName split_eye_suffix(const std::string& name);

}  // namespace saccade
