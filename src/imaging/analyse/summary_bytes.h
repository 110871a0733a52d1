#pragma once

#include "imaging/analyse/photo_result.h"

namespace saccade {

/// As CBOR. Studies keep it, so a change here needs a new kFeatureVersion.
[[nodiscard]] std::string serialise(const PhotoSummary& summary);
[[nodiscard]] PhotoSummary parse_summary(std::string_view bytes);

}  // namespace saccade
