#pragma once

#include <string>
#include <string_view>

namespace saccade {

/// A DICOM value as UTF-8, by the file's Specific Character Set (PS3.3 C.12.1.1.2). Bytes that do not fit it
/// are read as UTF-8, or else as Latin-1, which keeps different values different.
[[nodiscard]] std::string dicom_text(std::string_view bytes, std::string_view character_set);

}  // namespace saccade
