#pragma once

#include "imaging/analyse/photo_result.h"
#include "imaging/retina/detectors.h"

namespace saccade {

/// Reads and examines one photograph in this process. Whatever is wrong with the file is in the result.
[[nodiscard]] PhotoResult analyse_photo(const PhotoRequest& request, Detectors& detectors);

}  // namespace saccade
