#pragma once

#include <functional>
#include <string>

namespace saccade {

/// What the process writes to standard error during `step`, which is then not shown. The JPEG decoders inside
/// GDCM tell of lost data in no other way.
[[nodiscard]] std::string overheard(const std::function<void()>& step);

}  // namespace saccade
