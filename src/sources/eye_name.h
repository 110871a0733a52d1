#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "media/tags.h"

namespace saccade {

struct EyeName {
  std::string stem;  ///< Empty for a name that is only the eye.
  Eye eye = Eye::unknown;
};

/// Takes the eye, and any shot number after it, off a file name without its extension: "10_left", "P7-R",
/// "12_OD_2", "12_OD (2)", "345L". The words left, right, OD and OS may stand anywhere: "P7_OD_20260101"
/// gives "P7_20260101". Any other name comes back whole.
[[nodiscard]] EyeName split_eye_suffix(const std::string& name);

/// That of each file's name. An L or R within a name may mean anything, so it counts only if a file beside it
/// has the other in its place.
[[nodiscard]] std::vector<EyeName> eye_names(std::span<const std::filesystem::path> files);

}  // namespace saccade
