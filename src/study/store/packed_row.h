#pragma once

#include <string>
#include "base/features.h"

namespace saccade {

// A row of features as it is stored: little-endian float32. If most are zero, then instead the row's width as
// uint32, each other value's place as uint32 with the value, and one spare byte, by which the length tells
// the form.

[[nodiscard]] std::string packed_row(const Features& row);
/// Empty if the bytes are no row.
[[nodiscard]] Features unpacked_row(std::string_view bytes);

}  // namespace saccade
