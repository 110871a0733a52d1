#pragma once

#include <string>

#include "extract/retina/detectors/scene.h"
#include "extract/retina/findings.h"

namespace saccade {

/// "left" or "right", or empty if the landmarks leave doubt. The disc lies towards the nose from the fovea.
[[nodiscard]] std::string eye_shown(const Scene& scene);

/// Judges the retina round the fovea, or round where the disc says that the fovea must be.
[[nodiscard]] Macula view_of_macula(const Scene& scene);

}  // namespace saccade
