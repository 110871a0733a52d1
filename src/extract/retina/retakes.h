#pragma once

#include <functional>
#include <span>

#include "cases/case.h"
#include "extract/retina/exam_features.h"

namespace saccade {

constexpr std::string_view kSuperseded = "superseded by a retake";

/// A poor shot no longer counts against its exam if a good one shows the same field of the same eye. It keeps
/// its evidence only where it `shows_disease`, since a poor picture raises scores by itself.
void supersede_poor_shots(std::span<Photo> photos,
                          const std::function<bool(const PhotoEvidence&)>& shows_disease);

}  // namespace saccade
